/* How a game ends: by a rabbit's goal, by the loss of all rabbits, or by having no turn to make. */
#include "engine/arimaa/position.h"
#include "engine/arimaa/turns.h"

/* A turn that the pieces could make may still be forbidden as a repetition. */
static bool any_is_allowed(const struct arimaa_position *position, const arimaa_steps *turns,
                           int count)
{
    for (int i = 0; i < count; i++) {
        struct partial_turn turn = arimaa_empty_turn(position);
        turn.steps = turns[i];
        make_steps(&turn.board, turn.steps);
        if (turn_may_end(&turn, position, NULL))
            return true;
    }
    return false;
}

static bool has_a_turn(const struct arimaa_position *position)
{
    /* Nearly always a single step or push will do, and the whole list is not needed. */
    arimaa_steps moves[ARIMAA_MAX_MOVES];
    int count = arimaa_moves(&position->board, STEPS_IN_A_TURN, ~(bitboard)0, moves);
    if (any_is_allowed(position, moves, count))
        return true;
    struct turn_list list = {0};
    arimaa_list_turns(&list, &position->board);
    bool has_one = any_is_allowed(position, list.turns, list.count);
    turn_list_free(&list);
    return has_one;
}

struct outcome arimaa_outcome(const struct arimaa_position *position)
{
    const struct arimaa_board *board = &position->board;
    const struct outcome goes_on = {.over = false, .winner = NO_WINNER};
    if (position->ply < SETUP_PLIES)
        return goes_on;
    int winner = arimaa_winner(board, !board->mover);
    if (winner >= 0 && board->animals[RABBIT] & board->sides[winner] & goal_rank(winner))
        return (struct outcome){.over = true, .winner = winner, .reason = {"goal"}};
    if (winner >= 0)
        return (struct outcome){.over = true, .winner = winner, .reason = {"elimination"}};
    if (has_a_turn(position))
        return goes_on;
    return (struct outcome){.over = true, .winner = !board->mover, .reason = {"immobilisation"}};
}
