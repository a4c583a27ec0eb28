#include "engine/arimaa/tactics.h"

INLINE bitboard rabbit_steps(int side, bitboard set)
{
    return forward(side, set) | eastward(set) | westward(set);
}

/* The squares from which a rabbit needs at least no more than 0 to `steps` steps: entering a square
 * takes one, one more if a friend must leave it, and two more if an enemy must. */
INLINE void measure_goal(const struct arimaa_board *board, int side, int steps, bitboard *reach)
{
    reach[0] = goal_rank(side);
    for (int cost = 1; cost <= steps; cost++)
        reach[cost] =
            reach[cost - 1] |
            rabbit_steps(!side, (reach[cost - 1] & ~occupied(board)) |
                                    (cost > 1 ? reach[cost - 2] & board->sides[side] : 0) |
                                    (cost > 2 ? reach[cost - 3] : 0));
}

INLINE bitboard paths_from(bitboard rabbits, int side, int steps, const bitboard *reach)
{
    bitboard paths = rabbits;
    for (int left = steps - 1; left >= 0; left--)
        paths |= rabbits = rabbit_steps(side, rabbits) & reach[left];
    return paths;
}

bitboard goal_paths(const struct arimaa_board *board, int side, int steps)
{
    bitboard reach[STEPS_IN_A_TURN + 1];
    measure_goal(board, side, steps, reach);
    return paths_from(board->animals[RABBIT] & board->sides[side] & reach[steps], side, steps,
                      reach);
}

arimaa_steps find_goal(const struct arimaa_board *board, int steps)
{
    int side = board->mover;
    bitboard rabbits = board->animals[RABBIT] & board->sides[side];
    bitboard reach[STEPS_IN_A_TURN + 1];
    arimaa_steps moves[ARIMAA_MAX_MOVES];
    if (!steps || !(side ? rabbits << (56 - 8 * steps) : rabbits >> (56 - 8 * steps)))
        return 0;
    measure_goal(board, side, steps, reach);
    if (!(rabbits &= reach[steps]))
        return 0;
    arimaa_steps *end = add_steps(board, rabbits, reach[steps - 1], moves);
    /* Steps that the rabbit does not need for itself may go to its helpers. */
    bitboard ranks = goal_rank(side);
    int spare = steps - 1;
    for (; !(rabbits & (ranks = forward(!side, ranks))) && spare > 0; spare--)
        continue;
    if (spare) {
        bitboard paths = paths_from(rabbits, side, steps, reach);
        bitboard near = within(paths, spare);
        end = add_steps(board, near | beside(near), near, end);
        end = spare > 1 ? add_dislodgings(board, near, end) : end;
    }
    for (const arimaa_steps *move = moves; move < end; move++) {
        struct arimaa_board next = *board;
        make_steps(&next, *move);
        bool scored = next.animals[RABBIT] & next.sides[side] & goal_rank(side);
        arimaa_steps rest = scored ? 0 : find_goal(&next, steps - step_count(*move));
        if (scored || rest)
            return steps_then(*move, rest);
    }
    return 0;
}

struct hunt {
    bitboard trap;
    int enemies; /* how many there were */
    arimaa_steps *captures;
    int count;
};

/* Steps that bring a stronger piece up to the trap's only guard, thaw one, or clear the way. */
static arimaa_steps *add_preparations(const struct arimaa_board *board, bitboard trap,
                                      bitboard guard, int spare, arimaa_steps *list)
{
    int side = board->mover;
    bitboard hunters = board->sides[side] &
                       stronger_than(board, animal_at(board, lowest_bit(guard))) &
                       within(guard, spare + 1);
    if (!hunters)
        return list;
    bitboard stuck = hunters & frozen(board, side) & within(guard, spare);
    list = add_steps(board, hunters, within(guard, spare), list);
    if (stuck)
        list = add_steps(board, ~hunters, within(stuck, stuck & beside(guard) ? spare : 1), list);
    if (hunters & within(guard, spare))
        list = add_steps(board, (trap | beside(guard)) & ~hunters, ~(bitboard)0, list);
    return spare > 1 && stuck & beside(guard) ? add_dislodgings(board, beside(stuck) & ~guard, list)
                                              : list;
}

static void hunt_on(struct hunt *hunt, const struct arimaa_board *board, arimaa_steps so_far,
                    int steps)
{
    arimaa_steps moves[ARIMAA_MAX_MOVES];
    bitboard enemies = board->sides[!board->mover];
    bitboard guards = beside(hunt->trap) & enemies;
    /* Each guard takes two steps to remove, and a piece from further off takes four. */
    int spare = steps - (guards ? 2 * count_bits(guards) : 4);
    int found = hunt->count;
    if (spare < 0)
        return;
    arimaa_steps *end = add_dislodgings(board, guards ? guards : within(hunt->trap, 2), moves);
    for (int round = 0; round < 2; round++) {
        for (const arimaa_steps *move = moves; move < end && hunt->count < MAX_CAPTURES; move++) {
            struct arimaa_board next = *board;
            make_steps(&next, *move);
            if (count_bits(next.sides[!board->mover]) < hunt->enemies)
                hunt->captures[hunt->count++] = steps_then(so_far, *move);
            else if (steps - step_count(*move) >= 2)
                hunt_on(hunt, &next, steps_then(so_far, *move), steps - step_count(*move));
        }
        if (round || !spare || hunt->count > found)
            return;
        end = add_preparations(board, hunt->trap, guards, spare, moves);
    }
}

int find_captures(const struct arimaa_board *board, int steps, arimaa_steps *captures)
{
    struct hunt hunt = {0, count_bits(board->sides[!board->mover]), captures};
    for (int trap = 0; trap < TRAP_COUNT; trap++) {
        hunt.trap = square_bit(trap_squares[trap]);
        if (within(hunt.trap, 2) & board->sides[!board->mover])
            hunt_on(&hunt, board, 0, steps);
    }
    return hunt.count;
}
