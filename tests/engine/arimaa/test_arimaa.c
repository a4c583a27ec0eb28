#include "base/random.h"
#include "engine/arimaa/evaluate.h"
#include "engine/arimaa/notation.h"
#include "engine/arimaa/tactics.h"
#include "engine/arimaa/think.h"
#include "engine/arimaa/turns.h"
#include "support/testing.h"

/* "g Ra1 rh8". */
static struct arimaa_position with(const char *pieces)
{
    char text[] = "g [                                                                ]";
    struct arimaa_position position;
    struct error error;
    text[0] = *pieces;
    for (pieces++; *pieces; pieces += 4)
        text[3 + (square_named(pieces + 2) ^ 56)] = pieces[1];
    assert_true(arimaa_read_position(text, &position, &error));
    return position;
}

TEST(distinct_boards_are_counted_right)
{
    static const struct {
        const char *pieces;
        int count;
    } cases[] = {{"g Ra1 rh8", 14},
                 {"g Ed4 Ra1 rh8", 145},
                 {"g Ed3 Ra1 cc4 rh8", 155},
                 {"g Mc4 Ra1 dc5 rh8", 244},
                 {"g Dd4 Rd1 ed5 rc4 rh8", 30},
                 {"s He4 Ra1 hd4 rh8", 125},
                 {"g Dd3 Cc3 Ra1 me3 rh8", 239},
                 {"g Eb2 Rh1 ra2 rh8", 192},
                 {"s Eh7 Ra1 rh8", 0},
                 {"g Eg6 Mf4 Hc7 Hd6 De6 Df2 Cg3 Cc2 Ra5 Rc5 Ra2 Rh2 Rc1 Rd1 Rf1 Rh1 ee4 hb6 dg7 "
                  "cc8 ra8 rb8 rd8 rf8 re7 rh4",
                  84689}};
    struct turn_list list = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct arimaa_position position = with(cases[i].pieces);
        arimaa_list_turns(&list, &position.board);
        assert_int_equal(list.count, cases[i].count);
    }
    struct arimaa_position opening = {0};
    while (opening.ply < SETUP_PLIES)
        arimaa_advance(&opening, arimaa_suggested_setup(&opening.board, 2));
    arimaa_list_turns(&list, &opening.board);
    assert_int_equal(list.count, 3353);
    turn_list_free(&list);
}

static struct arimaa_position scattered(struct random *random, int pieces)
{
    struct arimaa_position position = {.ply = SETUP_PLIES};
    static const int army[] = {RABBIT, ELEPHANT, RABBIT, HORSE, CAT,    RABBIT,
                               CAMEL,  DOG,      RABBIT, HORSE, RABBIT, DOG};
    for (int placed = 0; placed < pieces;) {
        int square = random_below(random, 64);
        int animal = army[placed / 2];
        if (!((occupied(&position.board) | TRAPS |
               (animal == RABBIT ? goal_rank(placed % 2) : 0)) >>
                  square &
              1))
            toggle_piece(&position.board, square, animal | placed++ % 2 << 3);
    }
    return position;
}

TEST(the_quick_tactics_agree_with_trying_every_turn)
{
    struct random random = random_from_seed(1);
    struct turn_list list = {0};
    int goals = 0;
    int capturable = 0;
    int missed = 0;
    for (int i = 0; i < 500; i++) {
        struct arimaa_position position = scattered(&random, 8 + i % 17);
        arimaa_steps found[MAX_CAPTURES];
        int fewest = STEPS_IN_A_TURN + 1;
        bool captures = false;
        arimaa_list_turns(&list, &position.board);
        for (int turn = 0; turn < list.count; turn++) {
            struct arimaa_board board = position.board;
            make_steps(&board, list.turns[turn]);
            if (board.animals[RABBIT] & board.sides[GOLD] & RANK_8)
                fewest = min_int(fewest, step_count(list.turns[turn]));
            captures |= count_bits(board.sides[SILVER]) < count_bits(position.board.sides[SILVER]);
        }
        for (int steps = 1; steps <= STEPS_IN_A_TURN; steps++)
            assert_int_equal(arimaa_find_goal(&position.board, steps) != 0, fewest <= steps);
        bool seen = arimaa_find_captures(&position.board, STEPS_IN_A_TURN, found);
        assert_true(captures || !seen);
        goals += fewest <= STEPS_IN_A_TURN;
        capturable += captures;
        missed += captures && !seen;
    }
    assert_true(goals > 100 && capturable > 100 && 20 * missed < capturable);
    turn_list_free(&list);
}

TEST(every_listed_turn_is_legal_step_by_step_and_reads_back)
{
    struct random random = random_from_seed(2);
    struct turn_list list = {0};
    for (int i = 0; i < 12; i++) {
        struct arimaa_position position = scattered(&random, 20);
        arimaa_list_turns(&list, &position.board);
        for (int turn = 0; turn < list.count; turn += 7) {
            struct error error = {0};
            board_move move = 0;
            arimaa_read_move(&position, arimaa_name_move(&position, list.turns[turn]).text, &move,
                             &error);
            assert_string_equal(error.message, "");
            assert_int_equal(move, list.turns[turn]);
        }
    }
    turn_list_free(&list);
}

/* The refusal, or else how the game then stands. */
static struct label after(const char *pieces, const char *turns)
{
    struct arimaa_position position = with(pieces);
    struct label copy = label_printf("%s", turns);
    struct error error;
    char *rest = copy.text;
    board_move move;
    for (const char *turn; *turns && (turn = string_split(&rest, ','));
         arimaa_advance(&position, move))
        if (!arimaa_read_move(&position, turn, &move, &error))
            return label_printf("%.95s", error.message);
    struct outcome outcome = arimaa_outcome(&position);
    return outcome.over
               ? label_printf("%s by %s", arimaa_rules.sides[outcome.winner], outcome.reason.text)
               : label_printf("going on");
}

TEST(each_rule_is_named_when_it_is_broken)
{
    static const char *const cases[][3] = {
        {"g Ed3 Ra1 cd4 rh8", "cd4n", "the push is unfinished"},
        {"g Ed3 Ra1 cd4 rh8", "cd4n Ra1n", "must first be finished"},
        {"g Ed3 Ra1 cd4 rh8", "a1nnn cd4n", "a push takes two steps"},
        {"g Ed3 Ra1 cd4 cd2 rh8", "cd4n Ed3n cd2n", "no stronger piece"},
        {"g Cd3 Ra1 dd4 rh8", "Cd3s", "it is frozen"},
        {"g Ra2 rh8", "Ra2s", "cannot step backward"},
        {"g Ed3 Ra1 rh8", "Ed3n Ed4s", "must change the board"},
        {"g Ed3 Ra1 rh8", "d3nnnnn", "only four steps"},
        {"g Ed3 Ra1 rh8", "Ra1w", "off the board"},
        {"g Ed3 Ra1 rh8", "Md3n", "no camel on d3"},
        {"g Ed3 Ra1 rh8", "Ed3n Ed4x", "captures no such piece"},
        {"g Ed3 Ra1 rh8", "a1e,h8w,b1w,g8e,a1e,h8w,b1w,g8e", "the third time"},
        {"g Mc4 Ra1 dc5 rh8", "Mc4s Mc3x dc5s", "going on"},
        {"g Eb2 Rh1 ra2 rh8", "ra2s Eb2w Ea2n ra1n", "going on"},
        {"g Eb1 Rh1 rb2 rh8", "Eb1w rb2s rb1n Ea1e", "must change the board"},
        {"g Eb2 Rh1 ra2 rh8", "ra2s Eb2w", "Silver by goal"},
        {"g Eb2 Rh7 ra2 rg8", "ra2s Eb2w Rh7n", "Gold by goal"},
        {"g Eb4 Rf2 rc4", "rc4s Eb4e Rf2n", "Gold by elimination"},
        {"g Rf2 rc4", "Rf2n", "Silver by elimination"},
        {"s Eh7 Ra1 rh8", "", "Gold by immobilisation"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(after(cases[i][0], cases[i][1]).text, cases[i][2]);
}

TEST(the_evaluation_is_the_same_for_either_colour_and_wing)
{
    struct random random = random_from_seed(3);
    for (int i = 0; i < 200; i++) {
        struct arimaa_board board = scattered(&random, 6 + i % 19).board;
        struct arimaa_board turned = {.mover = SILVER};
        for (bitboard rest = occupied(&board); rest;) {
            int square = take_square(&rest);
            toggle_piece(&turned, square ^ 63, board.pieces[square] ^ 8);
        }
        assert_near(arimaa_evaluate(&board, &arimaa_network),
                    arimaa_evaluate(&turned, &arimaa_network), 0.01);
    }
}

TEST(a_defence_that_is_found_stops_every_goal)
{
    struct random random = random_from_seed(4);
    int defended = 0;
    for (int i = 0; i < 1500; i++) {
        struct arimaa_position position = scattered(&random, 14 + i % 11);
        arimaa_steps threat =
            arimaa_outcome(&position).over ? 0 : arimaa_find_threat(&position.board);
        arimaa_steps defence = threat ? arimaa_find_defence(&position.board, threat, 3) : 0;
        if (!defence)
            continue;
        struct partial_turn turn = arimaa_empty_turn(&position);
        for (; defence; defence >>= 8)
            assert_true(turn_add_step(&turn, defence & 255, NULL));
        turn.board.mover ^= 1;
        assert_false(arimaa_find_goal(&turn.board, STEPS_IN_A_TURN));
        defended++;
    }
    assert_true(defended > 50);
}

TEST(both_engines_score_capture_and_defend)
{
    void *engine = arimaa_engine_new(0);
    for (int method = METHOD_ALPHA_BETA; method <= METHOD_MCTS; method++) {
        static const char *const cases[] = {
            "g Eh1 Ra5 ra8 rh8",
            "g Ed4 Hg2 Df2 Ra1 Rb1 Rd1 Re1 Rg1 mc4 eg7 hb7 dd7 ra8 rb8 rd8 re8 rg8",
            "g Ef2 Ra1 Rb1 Rc1 rh3 ra8 rb8 rg8"};
        for (int i = 0; i < COUNT_OF(cases); i++) {
            struct arimaa_position position = with(cases[i]);
            struct thought thought;
            arimaa_think(engine, &position,
                         &(struct effort){.depth = 8, .nodes = 500, .method = method}, NULL,
                         &thought);
            arimaa_advance(&position, thought.variations[0].moves[0]);
            assert_true(i == 0   ? arimaa_outcome(&position).winner == GOLD
                        : i == 1 ? !position.board.animals[CAMEL]
                                 : !arimaa_find_goal(&position.board, STEPS_IN_A_TURN));
        }
    }
    arimaa_engine_free(engine);
}

RUN_TESTS(T(distinct_boards_are_counted_right), T(the_quick_tactics_agree_with_trying_every_turn),
          T(every_listed_turn_is_legal_step_by_step_and_reads_back),
          T(each_rule_is_named_when_it_is_broken),
          T(the_evaluation_is_the_same_for_either_colour_and_wing),
          T(a_defence_that_is_found_stops_every_goal), T(both_engines_score_capture_and_defend))
