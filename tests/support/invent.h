/* Random things to type, made from a tab's own tables. */
#ifndef KIBITZER_TESTS_SUPPORT_INVENT_H
#define KIBITZER_TESTS_SUPPORT_INVENT_H

#include "base/random.h"
#include "shell/tab.h"

/* Adds a command line, which is often valid. */
void invent_command(const struct tab *tab, struct random *random, struct text *out);
/* Adds a line that turns to a page, and one of "press" and the names of some of its keys. */
void invent_keys(const struct tab *tab, struct random *random, struct text *out);

#endif
