#include "base/alloc.h"
#include "base/shared.h"
#include "engine/pandemic/advisor.h"
#include "engine/pandemic/notation.h"
#include "engine/pandemic/odds.h"
#include "engine/pandemic/position.h"
#include "engine/pandemic/route.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct pandemic_map *world(void)
{
    static const struct pandemic_map *map;
    struct error error;
    return map ? map : (map = map_read(NULL, &error));
}

static int city(const char *name)
{
    struct error error;
    return map_find(world(), name, &error);
}

static struct pandemic position(const char *lines)
{
    struct pandemic game =
        pandemic_new(world(), &(struct pandemic_options){2, 4, 2, true, {SCIENTIST, RESEARCHER}});
    char *copy = alloc_string(lines);
    char *rest = copy;
    for (char *line; (line = string_split(&rest, '\n')) && *line;) {
        struct error error = {0};
        char nothing[] = "";
        const char *key = string_word(&line);
        pandemic_set(&game, key, line ? line : nothing, &error);
        assert_string_equal(error.message, "");
    }
    free(copy);
    return game;
}

/* The first refusal, if there is one. */
static struct label play(struct pandemic *game, const char *actions)
{
    struct label copy = label_printf("%s", actions);
    char *rest = copy.text;
    for (const char *text; (text = string_split(&rest, ';'));) {
        struct action action;
        struct error error;
        if (!pandemic_read_action(game, text, &action, &error))
            return label_printf("%.95s", error.message);
        action_apply(game, action);
    }
    return label_printf("done");
}

static struct pandemic dealt(int index, struct random *random, struct decks *decks)
{
    struct pandemic_options options = {2 + index % 4, 4 + index % 3, 1 + index % 2, index % 7 != 0};
    deal_roles(&options, 0, random);
    struct pandemic game = pandemic_new(world(), &options);
    *decks = decks_shuffle(&game, random);
    return game;
}

TEST(the_world_has_its_known_distances)
{
    int links = 0;
    int sum = 0;
    for (int from = 0; from < world()->count; from++) {
        links += count_bits(world()->cities[from].links);
        for (int to = 0; to < from; to++)
            sum += world()->distance[from][to];
    }
    assert_int_equal(links, 2 * 93);
    assert_int_equal(sum, 4670);
    assert_int_equal(world()->distance[city("Kinshasa")][city("Beijing")], 9);
}

TEST(a_chain_breaks_out_once_in_each_city)
{
    struct pandemic game = position("cubes 3 Beijing, 3 Seoul, 3 Shanghai\nturn 1 2 infecting");
    pandemic_reveal(&game, city("Beijing"));
    assert_int_equal(game.outbreaks, 3);
    assert_int_equal(cubes_in(&game.diseases[3], city("Tokyo")), 2);
    assert_int_equal(cubes_out(&game.diseases[3]), 13);
}

TEST(roles_and_eradication_keep_cubes_off)
{
    static const char *const cases[] = {
        "roles quarantine, scientist\npawn 1 Bogota",
        "roles medic, scientist\npawn 1 Lima\ncubes 1 Miami\ncured yellow", "cured yellow",
        "cubes 1 Miami\ncured yellow"};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct pandemic game = position(label_printf("%s\nturn 1 2 infecting", cases[i]).text);
        pandemic_reveal(&game, city("Lima"));
        assert_int_equal(cubes_in(&game.diseases[1], city("Lima")), i == 3);
    }
}

TEST(each_action_is_allowed_or_says_what_is_missing)
{
    static const char *const cases[][3] = {
        {"", "drive Paris", "no road joins Atlanta to Paris"},
        {"", "shuttle Paris", "Paris has no research station"},
        {"", "direct Paris", "does not hold Paris"},
        {"hand 1 Atlanta", "charter Paris;charter Lima", "does not hold Paris"},
        {"hand 1 Miami", "drive Miami;build;shuttle Atlanta;treat", "has no blue cube"},
        {"hand 2 Lima", "take Lima;give Lima", "only the card of this city"},
        {"hand 2 Lima", "drive Miami;take Lima", "in the same city"},
        {"hand 1 LIM,BOG,MIA,SAN", "cure;cure yellow", "yellow is cured already"},
        {"hand 2 LIM,BOG,MIA,SAN\nturn 2", "cure", "takes 5 yellow cards, not 4"},
        {"hand 1 LIM,BOG,MIA,SAN", "drive Miami;cure", "Miami has no research station"},
        {"", "drive researcher to Miami", "only the dispatcher"},
        {"roles dispatcher, medic\nhand 1 Atlanta", "charter medic to Lima;dispatch Lima", "done"},
        {"roles operations, medic\nhand 1 LIM,BOG",
         "hop Cairo with Lima;build;hop Paris with Bogota", "once a turn"},
        {"roles planner, medic\nhand 2 quiet", "quiet;store quiet;quiet;store quiet",
         "not a discarded event"},
        {"stations ATL,LIM,BOG,MIA,SAN,PAR\nhand 2 grant", "grant Cairo", "all 6 stations stand"},
        {"stations ATL,LIM,BOG,MIA,SAN,PAR\nhand 2 grant", "grant Cairo from Atlanta;shuttle Lima",
         "Atlanta has no"},
        {"hand 1 LIM,BOG,MIA,SAN,PAR,CAI,TOK\nhand 2 Osaka", "take Osaka;pass",
         "must first discard"},
        {"hand 2 airlift\ndrawn 1\nturn 1 1 intensify", "airlift Lima", "must first be resolved"},
        {"hand 2 resilient\ndiscards Lima\ndrawn 1\nturn 1 1 intensify", "resilient Lima", "done"},
        {"", "pass;drive Miami", "actions are over"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct pandemic game = position(*cases[i][0] ? cases[i][0] : "turn 1");
        assert_contains(play(&game, cases[i][1]).text, cases[i][2]);
    }
}

TEST(the_game_ends_in_each_of_its_ways)
{
    struct pandemic game = position("cured blue, black, red\nhand 1 LIM,BOG,MIA,SAN");
    play(&game, "cure");
    assert_int_equal(game.ending, WON);
    game = position("outbreaks 7\ncubes 3 Lima\nturn 1 2 infecting");
    pandemic_reveal(&game, city("Lima"));
    assert_int_equal(game.ending, LOST_TO_OUTBREAKS);
    game = position(
        "cubes 3 LIM, 3 BOG, 3 MIA, 3 SAN, 3 LAX, 3 MEX, 3 BUE, 3 SAO\nturn 1 2 infecting");
    pandemic_reveal(&game, city("Lagos"));
    assert_int_equal(game.ending, LOST_TO_CUBES);
    game = position("turn 1");
    game.cards_drawn = (uint8_t)(deck_size(&game) - 1);
    play(&game, "pass");
    assert_int_equal(game.ending, LOST_TO_TIME);
}

static void assert_odds(struct pandemic game, int epidemics, int pile, int left,
                        const char *expected)
{
    char found[200];
    game.epidemics = (uint8_t)epidemics;
    for (game.cards_drawn = 0; deck_place_of(&game, game.cards_drawn).pile != pile ||
                               deck_place_of(&game, game.cards_drawn).left != left;)
        game.cards_drawn++;
    struct pandemic_odds *odds = pandemic_odds_new(&game);
    gmp_snprintf(found, sizeof found, "any %Qd, mean %Qd, three %Qd, nine %Qd", odds->outbreak,
                 odds->mean_outbreaks, odds->outbreaks[3], odds->outbreaks[9]);
    pandemic_odds_free(odds);
    assert_contains(found, expected);
}

TEST(worked_examples_have_their_exact_odds)
{
    struct pandemic game = position("cubes 3 Paris, 3 London, 2 Madrid\npiles "
                                    "PAR,MAD,LIM,TOK,CAI\ndiscards LON,DEL,MIA,OSA,LAG\ndrawn 1");
    assert_odds(game, 4, 0, 6, "any 2/5,");
    assert_odds(game, 4, 0, 6, "three 7/20, nine 1/20");
    game = position("cubes 3 SAN, 3 OSA, 3 MOS, 2 ATL, 2 LAG, 2 BAN, 1 MAD, 1 MUM, 1 SYD\ndiscards "
                    "SAN,OSA,MOS,ATL,LAG,BAN,MAD,MUM,SYD");
    assert_odds(game, 6, 0, 9, "any 4/27, mean 3014/15795,");
    game = position(
        "cubes 3 Santiago\npiles SAN / LIM,TOK,CAI\ndiscards PAR,DEL,MIA,OSA,LAG\ndrawn 3");
    game.epidemics_drawn = 3;
    assert_odds(game, 6, 2, 1, "any 15/16,");
}

static void assert_agrees(int count, int trials, const mpq_t chance)
{
    double exact = mpq_get_d(chance);
    assert_near(count, trials * exact,
                5 * sqrt(trials * exact * (1 - exact)) + (exact > 0 && exact < 1 ? 3 : 0.01));
}

static void simulate(const struct pandemic *start, struct random *random)
{
    enum { TRIALS = 1500 };
    struct pandemic_odds *odds = pandemic_odds_new(start);
    int infected[MAX_CITIES] = {0};
    int outbreaks = 0;
    int losses = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct pandemic game = *start;
        struct decks decks = decks_shuffle(&game, random);
        struct spread all = {0};
        bool lost = false;
        pandemic_end_actions(&game);
        while (game.phase != PHASE_ACTIONS) {
            memset(game.hands, 0, sizeof game.hands);
            struct spread spread = pandemic_proceed(&game)
                                       ? (struct spread){0}
                                       : pandemic_reveal(&game, decks_next(&decks, &game));
            all.infected |= spread.infected;
            all.broke_out |= spread.broke_out;
            lost |= game.ending;
            game.ending = PLAYING;
        }
        outbreaks += all.broke_out != 0;
        losses += lost;
        while (all.infected)
            infected[take_city(&all.infected)]++;
    }
    assert_agrees(outbreaks, TRIALS, odds->outbreak);
    assert_agrees(losses, TRIALS, odds->loss);
    for (int i = 0; i < world()->count; i++)
        assert_agrees(infected[i], TRIALS, odds->infected[i]);
    pandemic_odds_free(odds);
}

TEST(simulation_agrees_with_the_exact_odds)
{
    struct random random = random_from_seed(1);
    int positions = 0;
    for (int i = 0; i < 8; i++) {
        struct decks decks;
        struct pandemic game = dealt(i, &random, &decks);
        while (!game.ending) {
            if (game.phase == PHASE_ACTIONS && !game.foreseeing &&
                deck_size(&game) - game.cards_drawn > 1) {
                simulate(&game, &random);
                positions++;
            }
            advisor_advance(&game, &decks, &(struct advice_effort){0});
        }
    }
    assert_true(positions > 80);
}

static void assert_reads_back(const struct pandemic *game)
{
    struct text text = {0};
    struct error error = {0};
    pandemic_write(game, &text);
    struct pandemic again = position(text.data);
    pandemic_check(&again, &error);
    assert_string_equal(error.message, "");
    assert_memory_equal(&again, game, offsetof(struct pandemic, shuffled_at));
    assert_memory_equal(again.piles, game->piles, game->pile_count * sizeof *game->piles);
    text_free(&text);
}

TEST(advice_is_legal_and_every_position_reads_back)
{
    struct random random = random_from_seed(2);
    for (int i = 0; i < 12; i++) {
        struct decks decks;
        struct pandemic game = dealt(i, &random, &decks);
        while (!game.ending) {
            struct plan plan = advisor_plan(&game, &(struct advice_effort){0});
            for (int step = 0; step < plan.count; step++) {
                assert_true(action_is_legal(&game, plan.actions[step], NULL));
                action_apply(&game, plan.actions[step]);
            }
            if (!plan.count && !pandemic_proceed(&game))
                pandemic_reveal(&game, decks_next(&decks, &game));
            assert_reads_back(&game);
        }
    }
}

TEST(the_fewest_actions_use_stations_and_cards)
{
    struct pandemic game = position("stations Atlanta, Cairo\nhand 1 Lima, Beijing");
    struct action moves[MAX_CITIES];
    assert_int_equal(route_by_any_means(&game, city("Miami"), city("Riyadh"), moves), 3);
    assert_int_equal(moves[1].kind, SHUTTLE);
    assert_int_equal(route_by_any_means(&game, city("Santiago"), city("Sydney"), moves), 2);
    assert_int_equal(moves[1].kind, CHARTER);
    assert_int_equal(route_by_any_means(&game, city("Paris"), city("Seoul"), moves), 2);
    assert_int_equal(moves[0].kind, DIRECT);
}

RUN_TESTS(T(the_world_has_its_known_distances), T(a_chain_breaks_out_once_in_each_city),
          T(roles_and_eradication_keep_cubes_off),
          T(each_action_is_allowed_or_says_what_is_missing), T(the_game_ends_in_each_of_its_ways),
          T(worked_examples_have_their_exact_odds), T(simulation_agrees_with_the_exact_odds),
          T(advice_is_legal_and_every_position_reads_back),
          T(the_fewest_actions_use_stations_and_cards))
