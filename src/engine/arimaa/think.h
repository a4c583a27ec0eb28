/* The engines behind one door. */
#ifndef KIBITZER_ENGINE_ARIMAA_THINK_H
#define KIBITZER_ENGINE_ARIMAA_THINK_H

#include "base/task.h"
#include "engine/board/thought.h"

#include <stddef.h>

#define ARIMAA_METHODS "alpha-beta|mcts|greedy"
enum { METHOD_ALPHA_BETA, METHOD_MCTS, METHOD_GREEDY, ARIMAA_DEFAULT_MEGABYTES = 64 };

void *arimaa_engine_new(size_t memory);
void arimaa_engine_free(void *engine);
void arimaa_think(void *engine, const void *position, const struct effort *effort,
                  const struct task *task, struct thought *thought);

#endif
