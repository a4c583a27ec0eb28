/* Reads the words of one line of a state file. A wrong one reads as the least that is allowed and
 * spoils the line, so a reader need check only once, at its end. */
#ifndef SHELL_FIELDS_H
#define SHELL_FIELDS_H

#include "base/text.h"

struct fields {
    char *rest;
    bool spoilt;
    struct error *error;
};

const char *fields_word(struct fields *fields);
int64_t fields_int64(struct fields *fields, int64_t low, int64_t high);
int fields_int(struct fields *fields, int low, int high);

#endif
