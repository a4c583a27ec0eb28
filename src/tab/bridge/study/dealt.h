/* What the commands that deal share: putting the deals on the table, and writing them in bulk. */
#ifndef KIBITZER_TAB_BRIDGE_STUDY_DEALT_H
#define KIBITZER_TAB_BRIDGE_STUDY_DEALT_H

#include "tab/bridge/state.h"

struct dealt {
    struct collection *collection; /* NULL if the deals are not kept */
};

/* A dealer or vulnerability of -1 follows the board's number. */
struct board dealt_board(const struct deal *deal, long index, int dealer, int vulnerability);
struct dealt dealt_begin(bool keeps);
void dealt_keep(struct dealt *dealt, const struct deal *deal, int dealer, int vulnerability);
/* Opens the first board if all went well, and returns whether it did go well. */
bool dealt_finish(struct dealt *dealt, struct call *call, bool ok);

void dealt_send_when_full(struct report *report, struct text *out);

#endif
