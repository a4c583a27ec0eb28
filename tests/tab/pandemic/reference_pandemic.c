/* The public Pandemic data. */
#include "base/shared.h"
#include "engine/pandemic/deals.h"
#include "support/user.h"

TEST(the_public_map_gives_the_same_routes)
{
    user_script();
    user_run("pandemic new --map %s", reference_path("pandemic/map.tsv"));
    assert_int_equal(json_number(user_run("route Atlanta Karachi --json"), "distance"), 7);
    assert_int_equal(json_number(user_run("route Johannesburg Osaka --json"), "distance"), 9);
    assert_contains(user_run("show"), "ATL");
    user_leave();
}

TEST(the_fixed_deals_are_dealt_as_listed)
{
    struct source *source = reference_table("pandemic/testbed.tsv");
    struct random random = random_from_seed(1);
    struct error error;
    const struct pandemic_map *map = map_read(NULL, &error);
    struct pandemic game;
    struct decks decks;
    struct text cards = {0};
    assert_true(deal_from_row(map, source_line(source), 2, &random, &game, &decks, &error));
    for (int i = 0; i < 21; i++) {
        if (game.phase == PHASE_ACTIONS)
            pandemic_end_actions(&game);
        text_printf(&cards, "%s,", pandemic_card_name(map, decks_next(&decks, &game)));
        pandemic_reveal(&game, decks_next(&decks, &game));
    }
    assert_contains(cards.data, "Bangkok,New York,Miami,Los Angeles,Milan,");
    assert_contains(cards.data, "Johannesburg,Chennai,Lima,Bogota,Mumbai,");
    text_free(&cards);
    shared_release(map);
    source_close(source);
    user_script();
    assert_contains(user_run("pandemic selfplay --deals %s --games 10 --quick",
                             reference_path("pandemic/testbed.tsv")),
                    " of 10: ");
    user_leave();
}

RUN_REFERENCE_TESTS(T(the_public_map_gives_the_same_routes), T(the_fixed_deals_are_dealt_as_listed))
