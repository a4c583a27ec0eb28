/* Matching names as people type them. */
#ifndef KIBITZER_BASE_NAMES_H
#define KIBITZER_BASE_NAMES_H

#include "base/text.h"

/* Lower-case letters and digits only: "Mr. Mime" and "mr mime" fold alike. */
struct label name_fold(const char *name);
bool name_matches(const char *typed, const char *name);
bool name_begins(const char *name, const char *typed);

/* The place of a word, in any case, among choices such as "yes|no"; or -1. */
int choice_index(const char *choices, const char *word);
struct label choice_name(const char *choices, int index);

/* Finds the nearest of the names offered to it. Starts as {.typed = WORD}. */
struct suggestion {
    const char *typed;
    bool however_far; /* offer the nearest name even if it is not near */
    struct label best;
    int distance;
};
void suggestion_offer(struct suggestion *suggestion, const char *name);
/* "; did you mean NAME?", or nothing when no name was near. */
struct label suggestion_phrase(const struct suggestion *suggestion);

#endif
