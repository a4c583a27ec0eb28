#include "engine/arimaa/position.h"

#include "engine/arimaa/notation.h"
#include "engine/arimaa/record.h"
#include "engine/arimaa/think.h"
#include "engine/arimaa/turns.h"

#include <string.h>

board_move suggested_setup(const struct arimaa_board *board, int which)
{
    static const char *const rows[SUGGESTED_SETUPS] = {"RRRDDRRRRHCMECHR", "RRRCCRRRRHDMEDHR",
                                                       "RRRRRRRRDHCMECHD", "RRRDCRRRRHCHEDMR"};
    bitboard elephant = board->animals[ELEPHANT] & board->sides[GOLD];
    int mirror = elephant && file_of(lowest_bit(elephant)) >= 4 ? 7 : 0;
    board_move setup = 0;
    for (int place = 0; place < SETUP_SQUARES; place++)
        setup = setup_with(setup, place ^ mirror, letter_index(ANIMAL_LETTERS, rows[which][place]));
    return setup;
}

void arimaa_advance(struct arimaa_position *position, board_move move)
{
    struct arimaa_board *board = &position->board;
    int before = count_bits(occupied(board));
    if (position->earlier_count == ARIMAA_HISTORY)
        memmove(position->earlier, position->earlier + 1,
                (size_t)--position->earlier_count * sizeof *position->earlier);
    position->earlier[position->earlier_count++] = situation_key(board);
    if (position->ply >= SETUP_PLIES)
        make_steps(board, (arimaa_steps)move);
    for (int place = 0; position->ply < SETUP_PLIES && place < SETUP_SQUARES; place++)
        toggle_piece(board, seen_by(board->mover, place),
                     setup_animal(move, place) | board->mover << 3);
    int lead = count_bits(board->sides[GOLD]) - count_bits(board->sides[SILVER]);
    position->leader = position->ply < SETUP_PLIES ? SILVER : lead ? lead < 0 : position->leader;
    position->earlier_count = count_bits(occupied(board)) == before ? position->earlier_count : 0;
    position->ply++;
    board->mover = !board->mover;
}

int arimaa_occurrences(const struct arimaa_position *position, uint64_t situation)
{
    int count = 0;
    for (int i = 0; i < position->earlier_count; i++)
        count += position->earlier[i] == situation;
    return count;
}

static bool any_is_allowed(const struct arimaa_position *position, const arimaa_steps *turns,
                           int count)
{
    for (int i = 0; i < count; i++) {
        struct partial_turn turn = empty_turn(position);
        make_steps(&turn.board, turn.steps = turns[i]);
        if (turn_may_end(&turn, position, NULL))
            return true;
    }
    return false;
}

struct outcome arimaa_outcome(const struct arimaa_position *position)
{
    const struct arimaa_board *board = &position->board;
    arimaa_steps moves[ARIMAA_MAX_MOVES];
    int winner = arimaa_winner(board, !board->mover);
    if (position->ply < SETUP_PLIES)
        return (struct outcome){false, NO_WINNER};
    if (winner >= 0)
        return board->animals[RABBIT] & board->sides[winner] & goal_rank(winner)
                   ? (struct outcome){true, winner, {"goal"}}
                   : (struct outcome){true, winner, {"elimination"}};
    if (any_is_allowed(position, moves, arimaa_moves(board, STEPS_IN_A_TURN, ~(bitboard)0, moves)))
        return (struct outcome){false, NO_WINNER};
    struct turn_list list = {0};
    list_turns(&list, board);
    bool stuck = !any_is_allowed(position, list.turns, list.count);
    turn_list_free(&list);
    return (struct outcome){stuck, stuck ? !board->mover : NO_WINNER, {"immobilisation"}};
}

static void begin(void *state, const struct tree *tree)
{
    struct error error;
    if (!arimaa_read_position(tree_tag(tree, POSITION_TAG), state, &error))
        *(struct arimaa_position *)state = (struct arimaa_position){.leader = SILVER};
}

static void play(void *position, board_move move)
{
    arimaa_advance(position, move);
}

static void enter(void *position, const struct tree *tree, int node)
{
    arimaa_advance(position, tree->nodes[node].move);
}

static int mover(const void *position)
{
    return ((const struct arimaa_board *)position)->mover;
}

static uint64_t key(const void *position)
{
    return situation_key(position);
}

static struct outcome outcome(const void *position)
{
    return arimaa_outcome(position);
}

static bool read_move(const void *position, const char *text, board_move *move, struct error *error)
{
    return arimaa_read_move(position, text, move, error);
}

static struct label name_move(const void *position, board_move move)
{
    return arimaa_name_move(position, move);
}

static struct label number_move(const void *position, bool opens)
{
    (void)opens;
    return label_printf("%s ", arimaa_turn_number(position).text);
}

static struct label name_score(const void *position, const struct variation *variation)
{
    int sign = mover(position) == GOLD ? 1 : -1;
    return variation->mate ? label_printf("#%d", sign * variation->mate)
                           : label_printf("%+.2f", sign * variation->score / 100.0);
}

static struct label name_result(const struct outcome *ending)
{
    return label_printf("%s", !ending->over || ending->winner < 0 ? "*"
                              : ending->winner                    ? "0-1"
                                                                  : "1-0");
}

const struct rules arimaa_rules = {
    .sides = {"Gold", "Silver"},
    .position_size = sizeof(struct arimaa_position),
    .begin = begin,
    .enter = enter,
    .play = play,
    .mover = mover,
    .key = key,
    .outcome = outcome,
    .read_move = read_move,
    .name_move = name_move,
    .number_move = number_move,
    .name_score = name_score,
    .begin_file = arimaa_begin_file,
    .split = arimaa_split,
    .parse = arimaa_parse,
    .write = arimaa_write,
    .player_tags = {"Gold", "Silver"},
    .date_tag = "Date",
    .date_separator = '.',
    .result_tag = "Result",
    .name_result = name_result,
    .engine_new = arimaa_engine_new,
    .engine_free = arimaa_engine_free,
    .think = arimaa_think,
};
