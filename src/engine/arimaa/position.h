/* A game of Arimaa in progress, and a turn as it is built step by step. */
#ifndef KIBITZER_ENGINE_ARIMAA_POSITION_H
#define KIBITZER_ENGINE_ARIMAA_POSITION_H

#include "engine/arimaa/board.h"
#include "engine/board/rules.h"

enum { ARIMAA_HISTORY = 256, SETUP_PLIES = 2, SETUP_SQUARES = 16 };

struct arimaa_position {
    struct arimaa_board board;
    int ply;    /* from 0 at Gold's set-up */
    int leader; /* who has, or last had, more pieces; that side wins a game that runs out of time */
    int earlier_count; /* since the last capture */
    uint64_t earlier[ARIMAA_HISTORY];
};

/* A move of a record is a run of steps, or a set-up: three bits for the animal on each square, from
 * the side's a-file on its home rank. */
INLINE int setup_animal(board_move setup, int place)
{
    return (int)(setup >> 3 * place & 7);
}

INLINE board_move setup_with(board_move setup, int place, int animal)
{
    return (setup & ~((board_move)7 << 3 * place)) | (board_move)animal << 3 * place;
}

#define ANIMAL_LETTERS " RCDHME"
#define SETUP_CHOICES "balanced|dogs|classic|wing"
enum { SUGGESTED_SETUPS = 4 };
/* Silver's is turned so that its elephant does not face Gold's. */
board_move arimaa_suggested_setup(const struct arimaa_board *board, int which);

void arimaa_advance(struct arimaa_position *position, board_move move);
/* How often this board has stood with that side to move. */
int arimaa_occurrences(const struct arimaa_position *position, uint64_t situation);
struct outcome arimaa_outcome(const struct arimaa_position *position);

struct partial_turn {
    struct arimaa_board board;
    arimaa_steps steps;
    int vacated;      /* by the last step */
    bitboard pushers; /* while a push is half made: who may finish it */
    int puller;       /* the animal that has just left `vacated`, if it may pull */
};

struct partial_turn arimaa_empty_turn(const struct arimaa_position *position);
/* Both name the rule that forbids it, if `error` is not NULL. */
bool turn_add_step(struct partial_turn *turn, arimaa_steps step, struct error *error);
bool turn_may_end(const struct partial_turn *turn, const struct arimaa_position *position,
                  struct error *error);

extern const struct rules arimaa_rules;

#endif
