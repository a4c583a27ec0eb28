/* The public Arimaa data. */
#include "support/user.h"

TEST(every_count_is_right)
{
    struct source *source = reference_table("arimaa/move-counts.tsv");
    int rows = 0;
    user_script();
    for (char *line; (line = source_line(source)); rows++) {
        const char *json =
            user_run("arimaa moves --position '%s' --json", string_split(&line, '\t'));
        assert_contains(json, label_printf(":%s}", string_split(&line, '\t')).text);
    }
    assert_int_equal(rows, 24);
    user_leave();
    source_close(source);
}

TEST(every_game_replays_to_its_result)
{
    struct source *source = reference_table("arimaa/games.tsv");
    int games = 0;
    user_script();
    for (char *line; (line = source_line(source));) {
        const char *fields[8];
        for (int i = 0; i < 8; i++)
            fields[i] = string_split(&line, '\t');
        user_run("arimaa load %s --game %d", reference_path("arimaa/games.tsv"), ++games);
        const char *json = user_run("show --json");
        assert_contains(json, fields[7]);
        assert_contains(json, strchr("ge", *fields[5])
                                  ? label_printf("%s wins by %s",
                                                 *fields[4] == 'w' ? "Gold" : "Silver", fields[5])
                                        .text
                                  : "\"outcome\":null");
    }
    assert_int_equal(games, 12);
    user_leave();
    source_close(source);
}

TEST(every_goal_in_one_is_found_and_played)
{
    struct source *source = reference_table("arimaa/goal-in-one.tsv");
    int rows = 0;
    user_script();
    for (char *line; (line = source_line(source)); rows++) {
        user_run("arimaa new --position '%s'", string_split(&line, '\t'));
        int steps = is_digit(*line) ? *line - '0' : 0;
        assert_int_equal(json_number(user_run("goal --json"), "steps"), steps);
        if (steps)
            assert_contains(user_run("level 10 --time 60; play"), "wins by");
    }
    assert_int_equal(rows, 38);
    user_leave();
    source_close(source);
}

RUN_REFERENCE_TESTS(T(every_count_is_right), T(every_game_replays_to_its_result),
                    T(every_goal_in_one_is_found_and_played))
