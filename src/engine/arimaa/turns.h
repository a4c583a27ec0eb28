/* Every board that one turn can lead to, each once and by its fewest steps. */
#ifndef KIBITZER_ENGINE_ARIMAA_TURNS_H
#define KIBITZER_ENGINE_ARIMAA_TURNS_H

#include "engine/arimaa/board.h"

/* Starts as {0}, and keeps its memory from one use to the next. */
struct turn_list {
    arimaa_steps *turns;
    int count, room;
    struct arimaa_board *boards; /* after each turn of up to three steps */
    int board_room;
    uint64_t *seen;
    size_t seen_room, seen_mask;
};

/* Repetition is ignored. */
void arimaa_list_turns(struct turn_list *list, const struct arimaa_board *board);
void turn_list_free(struct turn_list *list);

#endif
