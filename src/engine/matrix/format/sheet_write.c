/* Writing a game of two players as CSV that a spreadsheet shows as a table, and that reads back. */
#include "base/alloc.h"
#include "engine/matrix/format/amount.h"
#include "engine/matrix/format/formats.h"

#include <stdlib.h>
#include <string.h>

/* A name of blanks alone is no name, since reading trims a cell. */
static void write_label(struct text *out, const char *name, const char *otherwise)
{
    char *copy = alloc_string(name && *skip_blanks(name) ? name : otherwise);
    const char *label = string_trim(copy);
    bool needs_guard = (*label && strchr("=+-@", *label)) || label_may_name_chances(label);
    text_add(out, needs_guard ? "\"'" : "\"");
    for (; *label; label++) {
        text_add(out, *label == '"' ? "\"" : "");
        text_add_char(out, *label);
    }
    text_add_char(out, '"');
    free(copy);
}

static void write_strategy(struct text *out, const struct game *game, int player, int strategy)
{
    write_label(out, game->players[player].strategies[strategy],
                strategy_name(game, player, strategy).text);
}

/* Pairs are in brackets, which also keeps a spreadsheet from taking them for dates. */
void sheet_write(struct text *out, const struct game *game, const struct table *payoffs)
{
    int rows = game->players[ROW_PLAYER].count;
    const char *title = skip_blanks(game->title ? game->title : "");
    if (*title && *title != '#' && !string_starts_any_case(title, "sep=") &&
        !amount_is_meant(game->title)) {
        write_label(out, title, "");
        text_add_char(out, '\n');
    }
    struct text corner = {0};
    text_printf(&corner, "%s \\ %s", player_name(game, 0).text, player_name(game, 1).text);
    write_label(out, corner.data, "");
    text_free(&corner);
    for (int column = 0; column < game->players[COLUMN_PLAYER].count; column++) {
        text_add_char(out, ',');
        write_strategy(out, game, COLUMN_PLAYER, column);
    }
    for (int row = 0; row < rows; row++) {
        text_add_char(out, '\n');
        write_strategy(out, game, ROW_PLAYER, row);
        for (int cell = row; cell < payoffs->rows; cell += rows) {
            text_add(out, game->is_single ? "," : ",\"(");
            number_write(out, table_at(payoffs, cell, ROW_PLAYER), AS_FRACTION);
            if (game->is_single)
                continue;
            text_add(out, ", ");
            number_write(out, table_at(payoffs, cell, COLUMN_PLAYER), AS_FRACTION);
            text_add(out, ")\"");
        }
    }
    text_add_char(out, '\n');
}

void sheet_write_chances(struct text *out, const char *chances)
{
    text_printf(out, "Probability,%s\n", chances);
}
