/* Life and death of an enclosed group, by a search that keeps to its neighbourhood. Whoever moves
 * first has a ko threat, so a group that a ko decides is critical. */
#ifndef KIBITZER_ENGINE_GO_LIFE_H
#define KIBITZER_ENGINE_GO_LIFE_H

#include "base/task.h"
#include "engine/go/knowledge.h"

#define GO_STATUS_NAMES "alive|dead|critical"
enum go_status { STATUS_ALIVE, STATUS_DEAD, STATUS_CRITICAL };

struct go_life {
    enum go_status status;
    int killing_move, living_move;   /* of a critical group */
    double kill_chance, live_chance; /* for the side that moves first */
    int region;                      /* the empty points that were in play */
};

/* Zero leaves a limit off, or takes the usual. */
struct go_life_effort {
    double seconds;
    uint64_t playouts; /* for each side */
    int threads;
    size_t memory;
    const struct go_knowledge *knowledge;
    const struct task *task;
};

/* False for want of memory. */
bool go_read_life(const struct go_board *board, int stone, const struct go_life_effort *effort,
                  struct go_life *life);

#endif
