/* The keys that work on every page, and which binding a key reaches. */
#ifndef KIBITZER_SHELL_KEYS_H
#define KIBITZER_SHELL_KEYS_H

#include "shell/session.h"

extern const struct binding common_keys[];

const struct binding *keys_find(struct session *session, struct workspace *workspace,
                                const char *key);
/* Whether a binding leaves the tab's state alone, and so need not wait for it. */
bool keys_is_for_shell(const struct binding *binding);
void keys_command(const struct binding *binding, const char *key, struct text *line);

/* What a letter would do if it did not start an answer. It does that when it is the whole answer.
 */
const struct binding *keys_find_besides_typing(struct session *session, struct workspace *workspace,
                                               const char *key);

#endif
