/* knight.state, version 1. */
#include "upgrade/old_text.h"

#include <stdlib.h>

/* The size, move order, start, target and whether it is closed; the method and its tie-break; ten
 * numbers of the search and its last event; and the moves. */
static void put_search(const struct old_text *old, const char *key, struct codec *out)
{
    char *value = old_value(old, key);
    upgrade_begin_work(out, key);
    code_line(out, "quest");
    upgrade_copy_words(out, &value, 5);
    upgrade_copy_choice(out, &value, "dfs|bfs|ids|warnsdorff");
    upgrade_copy_choice(out, &value, "first|last|far|ahead");
    code_line(out, "status");
    upgrade_copy_words(out, &value, 10);
    upgrade_copy_choice(out, &value, "start|move|dead-end|all-failed|at-limit|past-goal|deeper");
    code_line(out, "moves");
    upgrade_copy_all_words(out, &value);
}

bool upgrade_knight(char *text, struct codec *out)
{
    struct old_text old = old_text_split(text, NULL);
    put_search(&old, "search", out);
    put_search(&old, "route", out);
    upgrade_begin_work(out, "attempt");
    code_line(out, "play");
    upgrade_copy_all_words(out, &(char *){old_value(&old, "play")});

    struct text tour = {0};
    text_add(&tour, "tour ");
    old_gather(&old, "tour", &tour);
    upgrade_begin_settings(out, "solution");
    upgrade_put_passage(out, "solution", &tour);

    upgrade_begin_settings(out, "settings");
    code_line(out, "view");
    upgrade_copy_rest(out, &(char *){old_value(&old, "speed")});
    upgrade_copy_rest(out, &(char *){old_value(&old, "path")});
    for (struct old_line *line = old.lines; line < old.lines + old.count; line++) {
        if (!code_line_if(out, "count", string_equal(line->key, "count")))
            continue;
        upgrade_copy_words(out, &line->value, 2);
        upgrade_copy_rest(out, &line->value);
    }
    free(old.lines);
    return true;
}
