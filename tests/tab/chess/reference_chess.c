/* The public chess data. */
#include "base/source.h"
#include "engine/chess/fen.h"
#include "engine/chess/moves.h"
#include "support/user.h"

static struct source *open_data(const char *name)
{
    struct error error;
    struct source *source = source_open(reference_path(name), NULL, &error);
    assert_non_null(source);
    return source;
}

TEST(every_perft_count_is_right)
{
    struct source *source = open_data("chess/perft.epd");
    int counts = 0;
    for (const char *line; (line = source_line(source));) {
        struct chess_board board;
        struct error error;
        int64_t leaves;
        assert_true(fen_scan(&line, &board, NULL, &error));
        for (int depth = 1; depth < 10; depth++) {
            if (!string_to_int64(epd_operand(line, label_printf("D%d", depth).text).text, 0,
                                 INT64_MAX, &leaves))
                continue;
            assert_int_equal(chess_perft(&board, depth, NULL), leaves);
            counts++;
        }
    }
    assert_true(counts > 728);
    source_close(source);
}

TEST(every_game_ends_where_it_should_and_again_once_written)
{
    struct source *source = open_data("chess/pgn-expected.tsv");
    int games = 0;
    user_script();
    source_line(source);
    for (char *line; (line = source_line(source)); games++) {
        struct label file = label_printf("chess/%s", string_split(&line, '\t'));
        const char *game = string_split(&line, '\t');
        struct label plies = label_printf("\"plies\":%s,", string_split(&line, '\t'));
        user_run("chess load %s --game %s", reference_path(file.text), game);
        for (int pass = 0; pass < 2; pass++) {
            assert_contains(user_run("show --json"), line);
            assert_contains(user_run("show --json"), plies.text);
            user_run("save %s --force", scratch_path("game.pgn"));
            user_run("load %s", scratch_path("game.pgn"));
        }
    }
    assert_int_equal(games, 40);
    user_leave();
    source_close(source);
}

RUN_REFERENCE_TESTS(T(every_perft_count_is_right),
                    T(every_game_ends_where_it_should_and_again_once_written))
