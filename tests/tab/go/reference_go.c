/* The public Go data. */
#include "engine/go/ladder.h"
#include "support/diagrams.h"
#include "support/user.h"

static int stones_listed(const char *json, const char *key)
{
    int quotes = 0;
    for (const char *at = strchr(strstr(json, key), '['); *at != ']'; at++)
        quotes += *at == '"';
    return quotes / 2;
}

TEST(every_record_ends_as_it_should_and_again_once_written)
{
    struct source *source = reference_table("go/sgf/expected.tsv");
    int files = 0;
    user_script();
    for (char *line; (line = source_line(source)); files++) {
        user_run("go load %s",
                 reference_path(label_printf("go/sgf/%s", string_split(&line, '\t')).text));
        for (int pass = 0; pass < 2; pass++) {
            const char *json = user_run("show --json");
            assert_string_equal(label_printf("%g\t%d\t%d\t%g\t%g", json_number(json, "size"),
                                             stones_listed(json, "\"black\""),
                                             stones_listed(json, "\"white\""),
                                             json_number(json, "captured_by_black"),
                                             json_number(json, "captured_by_white"))
                                    .text,
                                line);
            user_run("save %s --force; load %s", scratch_path("game.sgf"),
                     scratch_path("game.sgf"));
        }
    }
    assert_int_equal(files, 7);
    user_leave();
    source_close(source);
}

TEST(every_ladder_is_read_right)
{
    struct source *source = reference_table("go/ladders.txt");
    struct text rows = {0};
    int ko = GO_PASS;
    int questions = 0;
    for (char *line; (line = source_line(source));) {
        const char *word = string_word(&line);
        if (word && string_equal(word, "boardsize")) {
            text_truncate(&rows, 0);
            ko = GO_PASS;
        } else if (word && strchr("XO.", *word)) {
            for (text_separate(&rows, "/"); word; word = string_word(&line))
                for (; *word; word++)
                    text_add_bytes(&rows, word, *word != ')');
        } else if (word && string_equal(word, "ko")) {
            ko = go_read_vertex(string_word(&line), GO_MAX_SIZE);
        } else if (word && string_starts_any_case(word, "ladder")) {
            struct go_position position = go_diagram(rows.data);
            struct go_sequence moves;
            position.board.mover = *string_word(&line) == 'w';
            position.board.ko = ko;
            int stone = go_read_vertex(string_word(&line), GO_MAX_SIZE);
            assert_int_equal(go_ladder_catches(&position.board, stone, &moves),
                             *string_word(&line) == '1');
            questions++;
        }
    }
    assert_int_equal(questions, 24);
    text_free(&rows);
    source_close(source);
}

RUN_REFERENCE_TESTS(T(every_record_ends_as_it_should_and_again_once_written),
                    T(every_ladder_is_read_right))
