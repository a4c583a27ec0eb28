#include "base/alloc.h"
#include "support/user.h"

#include <stdlib.h>
#include <string.h>

static const char companion[] = "pandemic new --companion --roles medic,scientist --epidemics 6; "
                                "card SAN, OSA, MOS, ATL, LAG, BAN, MAD, MUM, SYD; "
                                "card Lima, Paris, Cairo, forecast, Tokyo, Milan, Essen, London";

TEST(a_turn_is_played_by_key_menu_and_mouse)
{
    user_screen(NULL);
    user_type("%s", companion);
    assert_contains(user_look(80, 24), "ATL2#ms");
    assert_contains(user_keys("t"), "ATL#ms");
    assert_contains(user_click("MIA"), "Miami (yellow)");
    assert_contains(user_keys("Enter"), ">drive to Miami");
    assert_contains(user_keys("Enter"), "medic, 2 actions left");
    user_type("cursor Tokyo");
    assert_contains(user_keys("m"), "Tokyo is 4 actions away, and 2 are left");
    assert_contains(user_keys("U"), "ATL2#ms");
    assert_contains(user_type("sort name"), "[City]");
    assert_contains(user_type("page cards"), "3 blue: London, Essen, Milan");
    user_leave();
}

TEST(a_wide_screen_has_names_in_place_of_codes)
{
    user_screen(NULL);
    user_type("%s", companion);
    assert_contains(user_look(200, 60), "Atlanta 2#ms");
    assert_contains(user_look(200, 60), "to Chicago, Washington, Miami");
    assert_contains(user_look(200, 60), "Y:Lima  K:Cairo  Forecast");
    user_type("set cubes 3 HCM");
    assert_contains(user_look(170, 40), "Ho Chi Minh… 3");
    user_leave();
}

TEST(a_companion_takes_only_cards_that_can_be_next)
{
    user_script();
    user_run("%s", companion);
    assert_contains(user_run("risk --json"), "\"outbreak\":\"4/27\"");
    assert_contains(user_run("risk direct Lima then drive Santiago then treat"),
                    "Santiago 4.5% to 0.0%");
    assert_contains(user_fail(1, "card Miami"), "'pass' gives them up");
    assert_contains(user_fail(1, "pass; card Tokyo"), "Tokyo is in the scientist's hand");
    assert_contains(user_fail(1, "card epidemic, Delhi, epidemic"),
                    "this pile's epidemic has been drawn");
    assert_contains(user_fail(1, "card epidemic, Delhi, Miami, Paris"), "the top card is one of");
    assert_contains(user_run("card epidemic, Delhi, Miami; forecast; card OSA, MOS, ATL, LAG, BAN, "
                             "MAD; order Madrid, Lagos"),
                    "begins Madrid, Lagos, Osaka");
    assert_contains(user_run("risk --json"), "\"outbreak\":\"0\"");
    user_leave();
}

TEST(a_game_in_progress_is_entered_piece_by_piece)
{
    user_script();
    assert_contains(
        user_run("pandemic new --companion --roles medic,scientist; set hand medic LIM, BOG"),
        "6 cards short");
    assert_contains(user_fail(1, "advise"), "the position is not complete");
    user_run("set hand scientist PAR, LON, ESS, MIL; set used TOK, OSA, SEO, airlift; set drawn 1; "
             "set turn scientist 2");
    assert_contains(user_run("advise --quick"), "cure blue");
    assert_contains(user_fail(1, "set cubes 4 Lima"), "from 0 to 3");
    user_leave();
}

TEST(advice_does_not_depend_on_the_hidden_order)
{
    user_script();
    char *saved =
        alloc_string(user_run("pandemic new --players 3 --seed 5 --output /dev/null; save -"));
    char *advice = alloc_string(user_run("advise --quick --seed 1"));
    char *future = alloc_string(user_run("end"));
    const char *other = user_run("new --seed 6 --output /dev/null; save -");
    memcpy(strstr(saved, "\norder "), strstr(other, "\norder "),
           strlen(strstr(other, "\norder ")) + 1);
    user_run("load %s", scratch_text("reordered", saved));
    assert_string_equal(user_run("advise --quick --seed 1"), advice);
    assert_string_not_equal(user_run("end"), future);
    free(saved);
    free(advice);
    free(future);
    user_leave();
}

TEST(a_saved_game_goes_on_alike_and_a_damaged_one_is_refused)
{
    user_script();
    user_run("pandemic new --seed 3; auto --quick; auto --quick; save %s",
             scratch_path("it.pandemic"));
    char *saved = alloc_string(user_run("save -"));
    char *rest = alloc_string(user_run("auto --game --quick"));
    user_run("new; load %s", scratch_path("it.pandemic"));
    assert_contains(user_fail(1, "load %s", scratch_file("short", saved, strlen(saved) / 2)),
                    "cut short");
    strstr(saved, "\npawn 2 ")[6] = '7';
    assert_contains(user_fail(1, "load %s", scratch_text("bad", saved)),
                    "line 8: the seats are from 1 to 2");
    assert_string_equal(user_run("auto --game --quick"), rest);
    free(saved);
    free(rest);
    user_leave();
}

TEST(the_advisor_takes_a_seat_and_wins_most_easy_games)
{
    user_script();
    user_run("pandemic new --roles medic,scientist --seed 1; seat scientist advisor");
    assert_contains(user_run("end"), "Scientist: ");
    assert_int_equal(json_number(user_run("show --json"), "player"), 1);
    assert_true(json_number(user_run("selfplay --games 40 --quick --seed 1 --json"), "wins") > 20);
    user_leave();
}

TEST(another_map_is_played_and_saved_with_the_game)
{
    static const char *const colours[] = {"blue", "yellow", "black", "red"};
    struct text map = {0};
    for (int i = 0; i < 24; i++)
        text_printf(&map, "Town %d\t%s\t%d\t%d\tTown %d\n", i, colours[i / 6], i * i % 50, 7 * i,
                    (i + 1) % 24);
    user_script();
    user_run("pandemic new --seed 1 --map %s; save %s", scratch_text("ring.tsv", map.data),
             scratch_path("ring.pandemic"));
    user_run("new --map world; load %s", scratch_path("ring.pandemic"));
    assert_contains(user_run("route Town 1 Town 22"),
                    "3 by road: Town 1 - Town 0 - Town 23 - Town 22");
    assert_lacks(user_run("auto --game --quick --json"), "playing");
    text_add(&map, "Island\tred\t0\t0\tAtlantis\n");
    assert_contains(user_fail(1, "new --map %s", scratch_text("bad.tsv", map.data)),
                    "line 25: 'Atlantis' is not");
    text_free(&map);
    user_leave();
}

TEST(a_map_may_be_in_another_script)
{
    static const char *const colours[] = {"blue", "yellow", "black", "red"};
    static const char *const heads[] = {"Но", "Ста", "東", "Αθ"};
    static const char *const tails[] = {"вгород", "рск", "京", "ήνα", "лово", "海"};
    struct text map = {0};
    for (int i = 0; i < 24; i++)
        text_printf(&map, "%s%s\t%s\t%d\t%d\t%s%s\n", heads[i / 6], tails[i % 6], colours[i / 6],
                    i * i % 50, 7 * i, heads[(i + 1) / 6 % 4], tails[(i + 1) % 6]);
    user_script();
    user_run("pandemic new --seed 1 --map %s; save %s", scratch_text("far.tsv", map.data),
             scratch_path("far.pandemic"));
    user_run("new --map world; load %s", scratch_path("far.pandemic"));
    assert_contains(user_run("route Новг C03"), "2 by road: Новгород - Норск - Но京");
    assert_contains(user_fail(1, "route 東京 Ста"), "could be Ставгород, Старск");
    assert_lacks(user_fail(1, "route 東京 Рим"), "did you mean");
    text_free(&map);
    user_leave();
}

RUN_TESTS(T(a_map_may_be_in_another_script), T(a_turn_is_played_by_key_menu_and_mouse),
          T(a_wide_screen_has_names_in_place_of_codes),
          T(a_companion_takes_only_cards_that_can_be_next),
          T(a_game_in_progress_is_entered_piece_by_piece),
          T(advice_does_not_depend_on_the_hidden_order),
          T(a_saved_game_goes_on_alike_and_a_damaged_one_is_refused),
          T(the_advisor_takes_a_seat_and_wins_most_easy_games),
          T(another_map_is_played_and_saved_with_the_game))
