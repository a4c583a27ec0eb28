/* A session for trying inputs on, and what must hold of it whatever they were. A failure aborts,
 * which is how libFuzzer is told. */
#ifndef KIBITZER_TESTS_FUZZ_RIG_H
#define KIBITZER_TESTS_FUZZ_RIG_H

#include "shell/session.h"

/* The file, in the working folder, that holds the input. It is standard input too. */
#define RIG_INPUT "input"

/* Moves to a folder of its own, which is removed at exit. */
void rig_prepare(void);
void rig_set_input(const void *bytes, size_t size);

struct session *rig_open(bool on_screen);
void rig_close(void);

/* Runs a line to its end, and says whether it succeeded without a refusal. */
bool rig_run(const char *line);
/* Lets whatever is run next have only a moment. */
void rig_hurry(void);
/* What the last line that was run wrote as data. */
const struct text *rig_output(void);

void rig_require(bool holds, const char *what, const char *detail);
/* The current tab's page can be drawn, and its state can be saved and restored unchanged. */
void rig_check_tab(bool all_pages);

#endif
