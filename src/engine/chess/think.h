/* The engine: iterative deepening on every thread, which help each other through one table. */
#ifndef CHESS_THINK_H
#define CHESS_THINK_H

#include "engine/chess/position.h"
#include "engine/chess/terms.h"

enum { CHESS_DEFAULT_MEGABYTES = 64 };

void *chess_engine_new(size_t memory);
/* The weights must outlive the engine. */
void *chess_engine_with(size_t memory, const weight_pair *weights);
void chess_engine_free(void *engine);
void chess_engine_forget(void *engine);

void chess_think(void *engine, const void *position, const struct effort *effort,
                 const struct task *task, struct thought *thought);

#endif
