/* Random things are written and read again. PBN, LIN, FEN, PGN, Pandemic's positions and battles
 * have such tests beside their engines, and saved states in tests/fuzz. */
#include "base/random.h"
#include "base/shared.h"
#include "engine/arimaa/position.h"
#include "engine/arimaa/turns.h"
#include "engine/go/position.h"
#include "engine/matrix/format/formats.h"
#include "engine/pokemon/set.h"
#include "shell/words.h"
#include "support/testing.h"

static struct random dice;

/* Between two letters, whatever means something in one format or another. */
static struct label awkward_text(void)
{
    static const char *const pieces[] = {"\"", "\\", "]", "[", "(", ")", ";", ",",  "{", "}", "#",
                                         " ",  "'",  "%", ":", "|", "é", "♠", "囲", "=", "7", "-"};
    struct label text = {"a"};
    for (int left = random_below(&dice, 6); left; left--)
        text = label_printf("%s%s", text.text, pieces[random_below(&dice, COUNT_OF(pieces))]);
    return label_printf("%sz", text.text);
}

static bool random_go_move(const void *position, board_move *move)
{
    const struct go_board *board = position;
    *move = go_move(go_point(random_below(&dice, board->size), random_below(&dice, board->size)),
                    random_below(&dice, 9) ? board->mover : !board->mover);
    *move = go_is_legal(position, *move, NULL) ? *move : go_move(GO_PASS, board->mover);
    return true;
}

static bool random_arimaa_move(const void *state, board_move *move)
{
    const struct arimaa_position *position = state;
    arimaa_steps steps[ARIMAA_MAX_MOVES];
    if (position->ply < SETUP_PLIES) {
        *move = arimaa_suggested_setup(&position->board, random_below(&dice, SUGGESTED_SETUPS));
        return true;
    }
    if (arimaa_outcome(position).over)
        return false;
    int count = arimaa_moves(&position->board, STEPS_IN_A_TURN, ~(bitboard)0, steps);
    struct partial_turn turn = arimaa_empty_turn(position);
    make_steps(&turn.board, turn.steps = steps[random_below(&dice, count)]);
    *move = turn.steps;
    return turn_may_end(&turn, position, NULL);
}

static void assert_same_line(const struct tree *a, int one, const struct tree *b, int other)
{
    for (; one != NO_NODE; one = a->nodes[one].sibling, other = b->nodes[other].sibling) {
        assert_int_not_equal(other, NO_NODE);
        assert_int_equal(a->nodes[one].move, b->nodes[other].move);
        assert_string_equal(tree_note(a, one, NOTE_COMMENT), tree_note(b, other, NOTE_COMMENT));
        assert_same_line(a, a->nodes[one].child, b, b->nodes[other].child);
    }
    assert_int_equal(other, NO_NODE);
}

static void try_record(const struct rules *rules, struct tree *tree,
                       bool (*random_move)(const void *position, board_move *move))
{
    tree_set_tag(tree, rules->player_tags[0], awkward_text().text);
    for (int i = 0, node = TREE_ROOT; i < 80; i++) {
        node = random_below(&dice, 10) ? node : random_below(&dice, tree->count);
        void *position = rules_position_at(rules, tree, node);
        board_move move;
        if (random_move(position, &move))
            node = tree_add(tree, node, move);
        if (!random_below(&dice, 4))
            tree_set_note(tree, node, NOTE_COMMENT,
                          label_printf("%s\n\n%s", awkward_text().text, awkward_text().text).text);
        shared_release(position);
    }
    struct text file = {0};
    rules->write(tree, &file);
    rules->write(tree, &file);
    struct source *source = source_from_string("a file", file.data);
    for (int copy = 0; copy < 2; copy++) {
        struct record record = {0};
        struct tree *read = tree_new();
        struct error error;
        assert_true(rules->split(source, &record) && rules->parse(&record, read, &error));
        assert_same_line(tree, TREE_ROOT, read, TREE_ROOT);
        for (int i = 0; i < tree->tag_count; i++)
            assert_string_equal(tree_tag(read, tree->tags[i].name), tree->tags[i].value);
        shared_release(read);
        text_free(&record.text);
        text_free(&record.warning);
    }
    source_close(source);
    text_free(&file);
    shared_release(tree);
}

TEST(go_records)
{
    dice = random_from_seed(1);
    for (int i = 0; i < 100; i++)
        try_record(&go_rules, go_new_record(2 + i % 18, &go_rule_sets[i % 5]), random_go_move);
}

TEST(arimaa_records)
{
    dice = random_from_seed(2);
    for (int i = 0; i < 100; i++)
        try_record(&arimaa_rules, tree_new(), random_arimaa_move);
}

static struct game *random_game(int players)
{
    struct error error;
    int counts[] = {1 + random_below(&dice, 4), 1 + random_below(&dice, 4), 2};
    struct game *game = game_new(players, counts, &error);
    game_set_name(&game->title, awkward_text().text);
    for (int player = 0; player < players; player++)
        for (int i = 0; i < counts[player]; i++)
            game_set_name(&game->players[player].strategies[i], i == 1   ? "#2"
                                                                : i == 2 ? "3"
                                                                         : awkward_text().text);
    for (int i = 0; i < game->payoffs.rows * players; i++) {
        mpq_set_si(game->payoffs.cells + i, random_below(&dice, 4001) - 2000,
                   1U + (unsigned)random_below(&dice, 3));
        mpq_canonicalize(game->payoffs.cells + i);
    }
    return game;
}

TEST(matrix_games)
{
    dice = random_from_seed(3);
    for (int i = 0; i < 900; i++) {
        enum game_format format = (enum game_format)(i % 3);
        struct game *game = random_game(format == GAME_NFG ? 2 + i % 2 : 2);
        struct text file = {0};
        struct error error;
        assert_true(game_write(&file, game, format, false, &error));
        struct reading reading = {READ_AS_IT_FITS};
        struct game *read = game_parse("a file", file.data, &reading, &error);
        reading_free(&reading);
        assert_non_null(read);
        assert_int_equal(read->player_count, game->player_count);
        for (int player = 0; player < game->player_count; player++) {
            assert_int_equal(read->players[player].count, game->players[player].count);
            for (int k = 0; format != GAME_LRS && k < game->players[player].count; k++)
                assert_string_equal(strategy_name(read, player, k).text,
                                    strategy_name(game, player, k).text);
        }
        for (int k = 0; k < game->payoffs.rows * game->player_count; k++)
            assert_true(mpq_equal(read->payoffs.cells + k, game->payoffs.cells + k));
        shared_release(game);
        shared_release(read);
        text_free(&file);
    }
}

TEST(showdown_sets)
{
    dice = random_from_seed(4);
    for (int species = 0; species < SPECIES_COUNT; species++) {
        struct set set = set_of_species(species);
        if (species % 2)
            string_copy(set.nickname, sizeof set.nickname, awkward_text().text);
        set.level = 1 + random_below(&dice, 100);
        set.happiness = random_below(&dice, 256);
        set.nature = random_below(&dice, NATURES);
        set.item = random_below(&dice, ITEMS);
        set.ability = random_below(&dice, ABILITIES);
        for (int stat = 0; stat < STATS; stat++) {
            set.ivs.of[stat] = random_below(&dice, 32);
            set.evs.of[stat] = random_below(&dice, 86);
        }
        for (int left = random_below(&dice, 5); left; left--)
            set.moves[set.move_count++] = random_below(&dice, MOVES);
        struct text file = {0};
        struct team team;
        struct error error;
        set_write(&set, &file);
        struct source *source = source_from_string("a file", file.data);
        assert_true(team_read(source, &team, &error) && team.count == 1);
        assert_string_equal(team.sets->nickname, set.nickname);
        assert_memory_equal(&team.sets->species, &set.species, 5 * sizeof set.species);
        assert_memory_equal(&team.sets->happiness, &set.happiness,
                            sizeof set - offsetof(struct set, happiness));
        source_close(source);
        text_free(&file);
    }
}

TEST(command_words)
{
    dice = random_from_seed(5);
    for (int i = 0; i < 2000; i++) {
        struct label word = label_printf("%s", awkward_text().text + i % 2);
        struct text line = {0};
        struct words words = {0};
        struct error error;
        words_quote(&line, word.text);
        const char *cursor = line.data;
        assert_true(words_scan(&cursor, &words, &error) && !*cursor && words.count == 1);
        assert_string_equal(words.items[0], word.text);
        words_free(&words);
        text_free(&line);
    }
}

RUN_TESTS(T(go_records), T(arimaa_records), T(matrix_games), T(showdown_sets), T(command_words))
