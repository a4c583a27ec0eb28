/* Playing a game to its end, quickly and half sensibly. */
#ifndef KIBITZER_ENGINE_GO_PLAYOUT_H
#define KIBITZER_ENGINE_GO_PLAYOUT_H

#include "base/random.h"
#include "engine/go/knowledge.h"
#include "search/mcts.h"

/* Answers the last move by tactics and the rules' shapes; with no knowledge it is a light playout,
 * of random moves that fill no eye. Adds the moves to the trail, which may be NULL. */
void go_play_out(struct go_board *board, const struct go_knowledge *knowledge,
                 struct random *random, struct mcts_trail *trail);

/* Whether the mover's stone would leave itself in atari without being a killing sacrifice. */
bool go_is_blunder(const struct go_board *board, int point);

/* At the end of a playout: 1 for Black, -1 for White and 0 for neither. */
INLINE int go_owner(const struct go_board *board, int point)
{
    if (go_has_stone(board, point))
        return 1 - 2 * board->colour[point];
    return !go_neighbours(board, point, GO_WHITE) - !go_neighbours(board, point, GO_BLACK);
}

#endif
