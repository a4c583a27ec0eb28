/* The public list of names, and the six teams against what @pkmn/sim made of them. */
#include "base/statistics.h"
#include "support/user.h"

#include <math.h>

TEST(every_name_of_random_battles_is_covered)
{
    struct source *source = reference_table("pokemon/random_battle_names.tsv");
    int names = 0;
    user_script();
    char *covered = alloc_string(user_run("pokemon coverage --csv"));
    for (char *line; (line = source_line(source)); names++) {
        const char *kind = string_split(&line, '\t');
        assert_contains(covered, label_printf("\n%s,%s,", kind, line).text);
    }
    assert_int_equal(names, 315);
    free(covered);
    source_close(source);
}

TEST(random_play_wins_as_often_and_lasts_as_long)
{
    struct error error;
    struct source *source = source_open(fixture_path("win_rates.txt"), NULL, &error);
    double squares = 0;
    double turns[2] = {0};
    int rows = 0;
    user_script();
    for (char *line; (line = source_line(source));) {
        const char *words[4];
        int counts[4];
        if (*line == '#')
            continue;
        for (int i = 0; i < 4; i++)
            words[i] = string_word(&line);
        for (int i = 0; i < 4; i++)
            assert_true(string_to_int(string_word(&line), 0, INT32_MAX, &counts[i]));
        int battles = counts[0] + counts[1] + counts[2];
        const char *folder = reference_path("pokemon/teams");
        const char *answer = user_run("pokemon match %s/%s.txt %s/%s.txt --players %s --format %s "
                                      "--battles 3000 --seed 1 --json",
                                      folder, words[2], folder, words[3], words[0], words[1]);
        double share = fmin(fmax(json_number(answer, "win_percent") / 100, 0.01), 0.99);
        double errors = ((double)counts[0] / battles - share) / share_error(share, battles);
        assert_near(errors, 0, 3.5);
        squares += errors * errors;
        turns[0] += json_number(answer, "turns");
        turns[1] += (double)counts[3] / battles;
        rows++;
    }
    source_close(source);
    assert_true(rows >= 15 && squares < 2 * rows);
    assert_near(turns[0] / turns[1], 1, 0.03);
}

RUN_REFERENCE_TESTS(T(every_name_of_random_battles_is_covered),
                    T(random_play_wins_as_often_and_lasts_as_long))
