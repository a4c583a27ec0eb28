/* Carries out a script's actions, and writes what the dealer program would. */
#ifndef KIBITZER_ENGINE_BRIDGE_DEALING_ACTIONS_H
#define KIBITZER_ENGINE_BRIDGE_DEALING_ACTIONS_H

#include "engine/bridge/dealing/script.h"

/* print() keeps its deals until the end. */
enum { ACTIONS_MAX_PAGED_DEALS = 1000000 };

struct actions {
    const struct script *script;
    bool quiet; /* leaves out printpbn */
    uint64_t seed;
    struct label date;
    struct text out; /* for the caller to send on and empty */

    int64_t count;
    struct tally {
        double sum;
        int64_t *cells; /* of a frequency, with a row and a column for Low and for High */
    } * tallies;
    struct deal *kept;
};

bool script_has_action(const struct script *script, enum script_action_kind kind);
/* Whether it prints deals, as a script without actions does. */
bool script_prints(const struct script *script);

void actions_begin(struct actions *actions, const struct script *script);
void actions_take(struct actions *actions, const struct deal *deal, const int *values);
/* Writes the pages, averages and frequencies. */
void actions_finish(struct actions *actions);
void actions_free(struct actions *actions);
/* The rows or columns of one of a frequency's values. */
int frequency_size(const struct script_action *action, int value);

#endif
