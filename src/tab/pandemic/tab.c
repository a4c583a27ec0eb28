/* The Pandemic tab, as the shell sees it. */
#include "base/alloc.h"
#include "base/shared.h"
#include "engine/pandemic/position.h"
#include "tab/pandemic/state.h"
#include "tab/tabs.h"

#include <stdlib.h>
#include <string.h>

static void *create(const struct options *options)
{
    struct tabletop *table = alloc_zeroed(1, sizeof *table);
    struct random random = options_random(options);
    struct pandemic_options game = {.players = 2, .epidemics = 4, .edition = 1, .has_events = true};
    struct error error;
    deal_roles(&game, 0, &random);
    tabletop_start(table, map_read(NULL, &error), &game, &random);
    return table;
}

static void *copy(const void *state)
{
    struct tabletop *table = alloc_copy(state, sizeof *table);
    shared_retain(table->game.map);
    return table;
}

static void destroy(void *state)
{
    shared_release(((struct tabletop *)state)->game.map);
    free(state);
}

static struct label status(const void *state, int page)
{
    const struct tabletop *table = state;
    struct error error;
    (void)page;
    return pandemic_check(&table->game, &error) ? tabletop_prompt(table)
                                                : label_printf("a position is being entered");
}

static void report_cards(struct report *report, const char *key, const struct pandemic_map *map,
                         city_set cards)
{
    report_list(report, key);
    while (cards)
        report_string(report, NULL, pandemic_card_name(map, take_city(&cards)));
    report_close(report);
}

static bool describe(struct call *call)
{
    const struct pandemic *game = &((const struct tabletop *)call->state)->game;
    struct report *report = call->report;
    report_begin(report);
    report_string(report, "result",
                  choice_name("playing|won|outbreaks|cubes|time", game->ending).text);
    report_int(report, "player", game->player + 1);
    report_string(report, "phase", choice_name(PHASE_CHOICES, game->phase).text);
    report_int(report, "left", game->left);
    report_int(report, "outbreaks", game->outbreaks);
    report_int(report, "epidemics", game->epidemics_drawn);
    report_int(report, "deck", deck_size(game) - game->cards_drawn);
    report_cards(report, "stations", game->map, game->stations);
    report_cards(report, "discards", game->map, game->discards);
    report_list(report, "players");
    for (int player = 0; player < game->players; player++) {
        report_object(report, NULL);
        report_string(report, "role", role_name(game->roles[player]));
        report_string(report, "city", pandemic_card_name(game->map, game->pawns[player]));
        report_cards(report, "hand", game->map, game->hands[player]);
        report_close(report);
    }
    report_close(report);
    for (int colour = 0; colour < COLOURS; colour++) {
        report_object(report, colour_names[colour]);
        report_bool(report, "cured", game->cured >> colour & 1);
        report_bool(report, "eradicated", game->eradicated >> colour & 1);
        report_object(report, "cubes");
        for (city_set rest = game->diseases[colour].at_least[0]; rest;) {
            int city = take_city(&rest);
            report_int(report, pandemic_card_name(game->map, city),
                       cubes_in(&game->diseases[colour], city));
        }
        report_close(report);
        report_close(report);
    }
    report_end(report);
    return true;
}

static bool recognises(const char *text)
{
    return string_starts_any_case(text, "kibitzer pandemic game ");
}

static void keep_settings(void *restored, const void *current)
{
    ((struct tabletop *)restored)->sort = ((const struct tabletop *)current)->sort;
    tabletop_refocus(restored);
}

static bool same_turn(const void *earlier, const void *later)
{
    const struct pandemic *one = &((const struct tabletop *)earlier)->game;
    const struct pandemic *other = &((const struct tabletop *)later)->game;
    return one->phase >= PHASE_ACTIONS && one->player == other->player &&
           !memcmp(&((const struct tabletop *)earlier)->decks,
                   &((const struct tabletop *)later)->decks, sizeof(struct decks)) &&
           other->cards_drawn - one->cards_drawn <= 2 && other->cards_drawn >= one->cards_drawn;
}

/* As `save` chooses it, in setup.c. */
static int saved_work(int page)
{
    (void)page;
    return WORK_GAME;
}

const struct tab pandemic_tab = {
    .name = "pandemic",
    .title = "Pandemic",
    .summary = "the co-operative board game, with exact odds and an advisor",
    .commands = (const struct command *const[]){pandemic_setup_commands, pandemic_action_commands,
                                                pandemic_study_commands, pandemic_selfplay_commands,
                                                pandemic_view_commands, NULL},
    .pages = (const struct page *const[]){&pandemic_map_page, &pandemic_cities_page,
                                          &pandemic_cards_page, NULL},
    .create = create,
    .copy = copy,
    .destroy = destroy,
    .works = pandemic_works,
    .saved_work = saved_work,
    .status = status,
    .describe = describe,
    .keys = pandemic_keys,
    .place_cursor = tabletop_place_cursor_on_city,
    .extensions = "pandemic",
    .recognises = recognises,
    .keep_settings = keep_settings,

    .stage_name = "turn",
    .same_stage = same_turn,
};
