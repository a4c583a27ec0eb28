/* The public games, and every one of their extreme equilibria. */
#include "base/source.h"
#include "support/user.h"

static void add_list(struct text *out, const char *key, char *numbers)
{
    text_printf(out, "\"%s\":[", key);
    for (const char *word, *before = ""; (word = string_word(&numbers)); before = ",")
        text_printf(out, "%s\"%s\"", before, word);
    text_add(out, "],");
}

TEST(all_the_listed_equilibria_are_found_and_no_others)
{
    struct error error;
    struct source *list = source_open(reference_path("matrix/expected.tsv"), NULL, &error);
    struct label current = {""};
    const char *answer = "";
    int listed = 0;
    int found = 0;
    user_script();
    source_line(list);
    for (char *line; (line = source_line(list)); listed++) {
        struct label name = label_printf("matrix/%s", string_split(&line, '\t'));
        struct text expected = {0};
        if (!string_equal(name.text, current.text)) {
            answer = user_run("matrix nash %s --json", reference_path(name.text));
            for (const char *at = answer; *at; at++)
                found += *at == '\n';
        }
        current = name;
        add_list(&expected, "row", string_split(&line, '\t'));
        add_list(&expected, "column", string_split(&line, '\t'));
        add_list(&expected, "payoffs", line);
        assert_contains(answer, expected.data);
        text_free(&expected);
    }
    assert_int_equal(listed, 206);
    assert_int_equal(found, listed);
    assert_contains(user_run("nash %s", reference_path("matrix/winkels.nfg")),
                    "12 extreme equilibria, in 1 component.");
    assert_contains(user_run("nash %s", reference_path("matrix/bench/random12-1.txt")),
                    "33 extreme equilibria.");
    source_close(list);
}

RUN_REFERENCE_TESTS(T(all_the_listed_equilibria_are_found_and_no_others))
