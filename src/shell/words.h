/* Splits a command line into words, quoted as in the shell. */
#ifndef KIBITZER_SHELL_WORDS_H
#define KIBITZER_SHELL_WORDS_H

#include "base/text.h"

struct words {
    char **items;
    int count;
};

void words_add(struct words *words, const char *word);
void words_remove(struct words *words, int at, int count);
void words_free(struct words *words);

/* Reads one command, up to an unquoted ; or the end of a line, and moves past it. After an
 * unclosed quote it fails, but the words are all there. */
bool words_scan(const char **cursor, struct words *words, struct error *error);
/* Adds a word so that words_scan reads it back as one. */
void words_quote(struct text *out, const char *word);

#endif
