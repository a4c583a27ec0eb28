/* A number that is typed in its place on a page, which follows each key. Words go to a question. */
#ifndef KIBITZER_SHELL_PARTS_FIELD_H
#define KIBITZER_SHELL_PARTS_FIELD_H

#include <stdbool.h>

enum { FIELD_MAX_LENGTH = 24 };

/* Starts as {0}, which is closed. */
struct field {
    bool is_open; /* the next key goes on the end, and does not start afresh */
    char text[FIELD_MAX_LENGTH + 1];
};

/* False if there is no room. */
bool field_add(struct field *field, const char *characters);
/* A field that is closed starts from the text that was showing. */
void field_rub_out(struct field *field, const char *showing);
void field_close(struct field *field);

#endif
