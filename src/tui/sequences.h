/* What a whole key or escape sequence means. */
#ifndef KIBITZER_TUI_SEQUENCES_H
#define KIBITZER_TUI_SEQUENCES_H

#include "tui/input.h"

enum { ESCAPE = 27 };

/* The length of the escape sequence that some bytes start with, or 0 if it is not all there. One
 * that is broken off by a stray byte ends before that byte. */
size_t sequence_length(const char *bytes, size_t count);
/* A key with no name where only readline may know it. */
struct terminal_input sequence_meaning(const char *bytes, size_t length);
/* Of one character. */
struct terminal_input character_meaning(const char *character);
struct terminal_input key_named(const char *name);

#endif
