/* The engine: Monte Carlo search, and when to pass or resign. */
#ifndef KIBITZER_ENGINE_GO_THINK_H
#define KIBITZER_ENGINE_GO_THINK_H

#include "base/task.h"
#include "engine/board/thought.h"

#include <stddef.h>

void *go_engine_new(size_t memory);
void go_engine_free(void *engine);
/* The effort's knowledge, if any, is a struct go_knowledge. */
void go_think(void *engine, const void *position, const struct effort *effort,
              const struct task *task, struct thought *thought);

#endif
