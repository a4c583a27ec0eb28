#include "engine/matrix/format/formats.h"

#include "base/alloc.h"
#include "base/cells.h"
#include "base/numbers.h"
#include "base/shared.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

void reading_remark(struct reading *reading, const char *remark)
{
    if (!strstr(text_string(&reading->remarks), remark))
        text_printf(&reading->remarks, "; %s", remark);
}

static void describe_strategies(struct text *out, const struct game *game, int player)
{
    enum { MOST_LISTED = 4, NAME_WIDTH = 20 };
    int count = game->players[player].count;
    text_add(out, player == ROW_PLAYER ? "; rows" : "; columns");
    if (game->players[player].name)
        text_printf(out, " (%s)", label_cut(game->players[player].name, NAME_WIDTH).text);
    if (!game->players[player].strategies[0] && !game->players[player].strategies[count - 1]) {
        text_add(out, " unnamed");
        return;
    }
    for (int i = 0; i < min_int(count, MOST_LISTED); i++)
        text_printf(out, "%s %s", i ? "," : "",
                    label_cut(strategy_name(game, player, i).text, NAME_WIDTH).text);
    if (count > MOST_LISTED)
        text_printf(out, " and %d more", count - MOST_LISTED);
}

void reading_describe(struct text *out, const struct reading *reading, const struct game *game)
{
    for (int player = 0; player < game->player_count; player++)
        text_printf(out, "%s%d", player ? "x" : "", game->players[player].count);
    if (game->player_count == 2) {
        text_add(out, game->is_single ? ", one payoff a cell" : ", two payoffs a cell");
        describe_strategies(out, game, ROW_PLAYER);
        describe_strategies(out, game, COLUMN_PLAYER);
    } else {
        text_printf(out, ", a payoff for each of %d player%s", game->player_count,
                    plural(game->player_count));
    }
    text_add(out, text_string(&reading->remarks));
}

void reading_free(struct reading *reading)
{
    text_free(&reading->chances);
    text_free(&reading->remarks);
}

static bool has_blanks_between_cells(const char *text)
{
    for (; *text; text++)
        if ((is_digit(*text) || *text == ')') && text[1] == ' ' &&
            strchr("0123456789-(", text[strspn(text + 1, " ") + 1]))
            return true;
    return false;
}

/* Commas may be between the cells, or inside cells that have blanks between them. */
static struct game *parse_commas_or_blanks(const char *text, struct reading *reading,
                                           struct error *error)
{
    struct game *game = strchr(text, ',') ? sheet_parse(text, ',', "line", reading, error) : NULL;
    if (game)
        return game;
    struct error later;
    reading_free(reading);
    if (!strchr(text, ','))
        return plain_rows_parse(text, "line", reading, error);
    return has_blanks_between_cells(text) ? plain_rows_parse(text, "line", reading, &later) : NULL;
}

static struct game *parse_table(const char *text, bool is_named_a_sheet, struct reading *reading,
                                struct error *error)
{
    const char *start = skip_blanks(text);
    bool is_one_line = !*skip_blanks(start + strcspn(start, "\n"));
    if (nested_lists_found(text))
        return nested_lists_parse(text, reading, error);
    if (((is_one_line && !is_named_a_sheet) || *start == '[') && strchr(text, ';') &&
        game_is_typed(text))
        return game_from_typed(text, NULL, reading, error);
    char separator =
        (char)(*start == '|' || string_starts_any_case(start, "+-") ? '|' : cells_separator(text));
    return separator == ',' ? parse_commas_or_blanks(text, reading, error)
                            : sheet_parse(text, separator, "line", reading, error);
}

static struct game *parse_any(const char *name, const char *text, struct reading *reading,
                              struct error *error)
{
    const char *start = skip_blanks(text);
    if (string_starts_any_case(start, "NFG") && blank_length(start + strlen("NFG")))
        return nfg_parse(text, error);

    int counts[2];
    bool is_named_a_sheet =
        string_ends_any_case(name, ".csv") || string_ends_any_case(name, ".tsv");
    enum lrs_likeness likeness =
        is_named_a_sheet || reading->as != READ_AS_IT_FITS ? LRS_NO : lrs_likeness(text, counts);
    if (likeness == LRS_OR_MATRIX && !string_ends_any_case(name, ".lrs")) {
        fail(error,
             "this could be lrsnash's sizes and a %dx%d game (--as lrsnash), or a %dx2 matrix "
             "(--as zero-sum)",
             counts[0], counts[1], counts[0] * counts[1] + 1);
        return NULL;
    }
    if (likeness == LRS_NO && reading->as != READ_AS_LRSNASH)
        return parse_table(text, is_named_a_sheet, reading, error);
    reading_remark(reading, "lrsnash's format");
    return lrs_parse(text, error);
}

struct game *game_parse(const char *name, const char *text, struct reading *reading,
                        struct error *error)
{
    struct game *game = parse_any(name, text, reading, error);
    if (!game)
        fail_at(error, "%s", name);
    return game;
}

struct game *game_read(struct source *source, struct reading *reading, struct error *error)
{
    struct text text = {0};
    text_add(&text, "");
    struct game *game = source_read_all(source, GAME_MAX_BYTES, &text, error)
                            ? game_parse(source_name(source), text.data, reading, error)
                            : NULL;
    text_free(&text);
    return game;
}

static bool has_names(const struct player *player)
{
    for (int i = 0; i < player->count; i++)
        if (!player->strategies[i])
            return false;
    return true;
}

/* Where each of a player's strategies is among another's: by name if both have names, and otherwise
 * in order. */
static bool match_strategies(const struct player *own, const struct player *other, int *places)
{
    bool by_name = has_names(own) && has_names(other);
    for (int i = 0; i < own->count && own->count == other->count; i++) {
        int tried = 0;
        while (
            by_name && tried < own->count &&
            !string_equal_any_case(own->strategies[i], other->strategies[(i + tried) % own->count]))
            tried++;
        if (tried == own->count)
            return false;
        places[i] = (i + tried) % own->count;
    }
    return own->count == other->count;
}

bool game_take_second_matrix(struct game *game, struct game *second, struct error *error)
{
    const struct player *own = game->players;
    const struct player *other = second->players;
    int rows[GAME_MAX_STRATEGIES] = {0};
    int columns[GAME_MAX_STRATEGIES] = {0};
    bool is_alike =
        match_strategies(own, other, rows) && match_strategies(own + 1, other + 1, columns);
    /* The column player's own table may have his strategies as its rows. */
    bool is_turned = !is_alike && has_names(own + 1) && has_names(other) &&
                     match_strategies(own, other + 1, rows) &&
                     match_strategies(own + 1, other, columns);
    bool ok = (game->is_single && second->is_single) ||
              fail(error, "give pairs of payoffs or two matrices, not both");
    if (ok && !is_alike && !is_turned)
        ok = own[0].count == other[0].count && own[1].count == other[1].count
                 ? fail(error, "the second matrix's labels are not the first one's")
                 : fail(error, "the first matrix is %dx%d, but the second is %dx%d", own[0].count,
                        own[1].count, other[0].count, other[1].count);
    for (int cell = 0; ok && cell < game->payoffs.rows; cell++) {
        int from = rows[cell % own->count] * cell_stride(second, is_turned) +
                   columns[cell / own->count] * cell_stride(second, !is_turned);
        mpq_set(table_at(&game->payoffs, cell, COLUMN_PLAYER),
                table_at(&second->payoffs, from, ROW_PLAYER));
    }
    game->is_single = false;
    shared_release(second);
    return ok;
}

bool game_write(struct text *out, const struct game *game, enum game_format format, bool as_typed,
                struct error *error)
{
    if (format != GAME_NFG && game->player_count != 2)
        return fail(error, "only .nfg can hold a game of %d players", game->player_count);
    struct table payoffs = table_copy(&game->payoffs);
    if (game->are_costs && !as_typed)
        table_negate(&payoffs);
    (format == GAME_NFG   ? nfg_write
     : format == GAME_LRS ? lrs_write
                          : sheet_write)(out, game, &payoffs);
    table_free(&payoffs);
    return true;
}
