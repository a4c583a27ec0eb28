/* pandemic.state and matrix.state, version 1. */
#include "upgrade/old_text.h"

#include <stdlib.h>

/* It was a saved game without its first and last lines, as it still is. */
bool upgrade_pandemic(char *text, struct codec *out)
{
    struct text game = {0};
    text_add(&game, text);
    upgrade_begin_work(out, "game");
    upgrade_put_passage(out, "game", &game);
    return true;
}

/* Settings, then the line "game" and Gambit's text. */
bool upgrade_matrix(char *text, struct codec *out)
{
    struct old_text old = old_text_split(text, "game");
    struct text game = {0};
    struct codec kind = {.out = &game};
    char *flags = old_value(&old, "flags");
    code_line(&kind, "kind");
    upgrade_copy_choice(&kind, &flags, "general|zero-sum");
    upgrade_copy_choice(&kind, &flags, "payoffs|costs");
    text_printf(&game, "\n%s", old.tail ? old.tail : "");

    upgrade_begin_work(out, "game");
    upgrade_put_passage(out, "game", &game);
    code_line(out, "beliefs");
    upgrade_copy_rest(out, &(char *){old_value(&old, "optimism")});
    upgrade_copy_rest(out, &(char *){old_value(&old, "chances")});
    for (struct old_line *line = old.lines; line < old.lines + old.count; line++)
        if (code_line_if(out, "removed", string_equal(line->key, "removed")))
            upgrade_copy_all_words(out, &line->value);
    upgrade_begin_settings(out, "settings");
    code_line(out, "view");
    upgrade_copy_all_words(out, &flags);
    free(old.lines);
    return old.tail != NULL;
}
