/* Whole keys, clicks and pastes, from the bytes that the terminal sends. Nothing here waits: what
 * has only begun to arrive is kept until the rest comes, however late that is. */
#ifndef KIBITZER_TUI_INPUT_H
#define KIBITZER_TUI_INPUT_H

#include "base/text.h"

enum { MAX_PASTE_BYTES = 16 << 20 };

enum input_kind { INPUT_NONE, INPUT_IGNORED, INPUT_KEY, INPUT_CLICK, INPUT_WHEEL, INPUT_PASTE };

struct terminal_input {
    enum input_kind kind;
    struct label name;  /* for bindings: "a", "Left", "Alt-1" */
    struct label bytes; /* for readline, in the standard form */
    int x, y;           /* of a click or the wheel */
    bool is_upward;     /* of the wheel */
    struct text pasted; /* the caller's to free */
    bool overflowed;
};

void input_begin(void);
/* Takes any answer that the terminal still owes, which would otherwise be typed into the shell. */
void input_end(void);
/* INPUT_NONE when nothing whole is waiting. */
struct terminal_input input_read(void);
/* The seconds until input_read should be called though no byte has come, or a negative number. */
double input_patience(void);
bool input_is_in_paste(void);
/* For Ctrl-C: drops a sequence or a paste whose end has not come. */
void input_abandon(void);

#endif
