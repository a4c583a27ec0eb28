/* Whole keys, clicks and pastes, from the bytes that the terminal sends. */
#ifndef TUI_INPUT_H
#define TUI_INPUT_H

#include "base/text.h"

enum { MAX_PASTE_BYTES = 16 << 20 };

enum input_kind { INPUT_NONE, INPUT_IGNORED, INPUT_KEY, INPUT_CLICK, INPUT_WHEEL, INPUT_PASTE };

struct terminal_input {
    enum input_kind kind;
    struct label name;  /* for bindings: "a", "Left", "Alt-1" */
    struct label bytes; /* for readline, in the standard form */
    int x, y;           /* of a click; for the wheel, y is -1 up and 1 down */
    struct text pasted; /* the caller's to free */
    bool overflowed;
};

void input_begin(void);
/* INPUT_NONE when nothing is waiting. */
struct terminal_input input_read(void);

#endif
