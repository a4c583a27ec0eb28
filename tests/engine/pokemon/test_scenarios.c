/* Every move, ability and item in a scenario, against the answers in fixtures/scenarios.txt. */
#include "base/names.h"
#include "base/statistics.h"
#include "engine/pokemon/battle/mechanics.h"
#include "shell/command.h"
#include "support/scenario.h"
#include "support/testing.h"

#include <math.h>
#include <stdio.h>

enum { RUNS = 1500, RECORDED_RUNS = 250 };
#define MEMBER_FACTS "lost|pp|item|moved|brn|par|psn|tox|slp|frz|atk|def|spa|spd|spe|acc|eva"
enum {
    LOST,
    PP,
    ITEM,
    MOVED,
    FIRST_STATUS,
    FIRST_STAGE = FIRST_STATUS + 6,
    OF_MEMBER = FIRST_STAGE + 7
};
enum { OF_SIDE = SIDE_EFFECTS + 1 + PARTY * OF_MEMBER, FACTS = SIDES * OF_SIDE + 5 };

static struct label fact_name(int fact)
{
    int part = fact % OF_SIDE - SIDE_EFFECTS - 1;
    char side = (char)('a' + fact / OF_SIDE);
    if (fact >= SIDES * OF_SIDE)
        return choice_name("draw|sun|rain|sand|hail", fact - SIDES * OF_SIDE);
    if (part < 0)
        return label_printf("%c.%s", side,
                            part == -1 ? "wins" : name_fold(side_effect_name(fact % OF_SIDE)).text);
    return label_printf("%c%d.%s", side, part / OF_MEMBER + 1,
                        choice_name(MEMBER_FACTS, part % OF_MEMBER).text);
}

static void observe_member(const struct battle *battle, const struct battle *start, int side,
                           int place, int *facts)
{
    const struct member *first = &start->sides[side].party[place];
    const struct member *now = battle_member(battle, side, place);
    struct member own = battle->sides[side].party[place];
    bool out = now != &battle->sides[side].party[place];
    if (out)
        battle_update_member(&own, (const struct battler *)now);
    facts[LOST] = own.body.stats[STAT_HP] - own.body.hp;
    for (int i = 0; i < SET_MOVES; i++)
        if (own.moves[i] == first->moves[i] && own.moves[i] != MOVE_SPLASH)
            facts[PP] += first->pp[i] - own.pp[i];
    if (!own.body.hp)
        return;
    facts[ITEM] = own.body.held != first->body.held;
    facts[MOVED] = out != (place < battle->slots / SIDES);
    if (own.body.status)
        facts[FIRST_STATUS + own.body.status - 1] = 1;
    for (int stat = STAT_ATK; stat < STAGED_STATS; stat++)
        facts[FIRST_STAGE + stat - STAT_ATK] = now->body.stages[stat];
}

static void observe(const struct battle *battle, const struct battle *start, int facts[FACTS])
{
    bool over = battle->phase == BATTLE_OVER;
    for (int side = 0; side < SIDES; side++, facts += OF_SIDE) {
        for (int effect = 0; effect < SIDE_EFFECTS; effect++)
            facts[effect] =
                min_int(battle->sides[side].effects[effect], effect < SIDE_SPIKES ? 1 : 3);
        facts[SIDE_EFFECTS] = over && battle->winner == side;
        for (int place = 0; place < battle->sides[side].count; place++)
            observe_member(battle, start, side, place,
                           facts + SIDE_EFFECTS + 1 + place * OF_MEMBER);
    }
    facts[0] = over && battle->winner == BATTLE_DRAW;
    if (battle->weather)
        facts[battle->weather] = 1;
}

struct scenario {
    const char *subject, *sides[SIDES], *turns;
    double expected[FACTS];
};

static struct battle prepared(const struct scenario *scenario, const char *subject)
{
    struct text sides[SIDES] = {{0}};
    for (int side = 0; side < SIDES; side++)
        for (const char *at = scenario->sides[side]; *at; at++)
            text_add(&sides[side], *at == '*' ? subject : (char[]){*at, 0});
    struct battle battle = scenario_battle(
        (struct battle_rules){strchr(scenario->turns, ':') ? FORMAT_DOUBLES : FORMAT_SINGLES},
        sides[0].data, sides[1].data);
    text_free(&sides[0]);
    text_free(&sides[1]);
    return battle;
}

/* The facts that differ by more than chance explains. Unless `all`, the PP that the first member
 * has spent is left out. */
static struct text differences(const struct scenario *scenario, const char *subject, bool all)
{
    const struct battle start = prepared(scenario, subject);
    struct mean means[FACTS] = {{0}};
    struct text found = {0};
    for (int run = 0; run < RUNS; run++) {
        struct battle battle = start;
        int facts[FACTS] = {0};
        scenario_play(&battle, scenario->turns, (uint64_t)run);
        observe(&battle, &start, facts);
        for (int fact = 0; fact < FACTS; fact++)
            if (facts[fact])
                mean_add(&means[fact], facts[fact]);
    }
    for (int fact = 0; fact < FACTS; fact++) {
        means[fact].count = RUNS;
        double spread = mean_error(&means[fact]) * sqrt(1 + (double)RUNS / RECORDED_RUNS);
        double margin = 4 * spread + 3.0 / RECORDED_RUNS;
        if (fabs(mean_value(&means[fact]) - scenario->expected[fact]) > margin &&
            (all || !string_equal(fact_name(fact).text, "a1.pp")))
            text_printf(&found, " %s=%.3f, not %g;", fact_name(fact).text, mean_value(&means[fact]),
                        scenario->expected[fact]);
    }
    return found;
}

static void read_scenario(char *line, struct scenario *scenario)
{
    *scenario = (struct scenario){string_trim(string_split(&line, '|'))};
    for (int side = 0; side < SIDES; side++)
        scenario->sides[side] = string_trim(string_split(&line, '|'));
    scenario->turns = string_trim(string_split(&line, '|'));
    assert_non_null(line);
    for (char *word; (word = string_word(&line));) {
        const char *name = string_split(&word, '=');
        int fact = 0;
        while (word && fact < FACTS && !string_equal(fact_name(fact).text, name))
            fact++;
        assert_true(!word ||
                    (fact < FACTS && string_to_double(word, -99, 999, &scenario->expected[fact])));
    }
}

static bool does_nothing(enum dex_kind kind, int index)
{
    return kind == DEX_MOVE   ? index == MOVE_SPLASH || index == MOVE_TELEPORT
           : kind == DEX_ITEM ? item_does_nothing(index)
                              : ability_does_nothing(index);
}

/* A scenario covers its subject only if it comes out differently without it. */
static void note_subject(const struct scenario *scenario, bool covered[][SPECIES_COUNT])
{
    const char *subject = scenario->subject;
    enum dex_kind kind = *subject == '/' ? DEX_MOVE : *subject == '@' ? DEX_ITEM : DEX_ABILITY;
    struct error error;
    int index;
    assert_true(dex_find(kind, subject, &index, &error));
    struct text changes = differences(scenario, kind == DEX_MOVE ? "/Teleport" : "", false);
    covered[kind][index] |= changes.length > 0;
    if (does_nothing(kind, index))
        assert_string_equal(text_string(&changes), "");
    text_free(&changes);
}

TEST(every_effect_has_a_scenario_that_comes_out_right)
{
    static bool covered[DEX_ABILITY + 1][SPECIES_COUNT];
    struct error error;
    struct source *source = source_open(fixture_path("scenarios.txt"), NULL, &error);
    int wrong = 0;
    for (char *line; (line = source_line(source));) {
        struct scenario scenario;
        if (!*line || *line == '#')
            continue;
        read_scenario(line, &scenario);
        struct text found = differences(&scenario, scenario.subject, true);
        if (found.length && ++wrong)
            fprintf(stderr, "scenarios.txt:%ld: %s:%s\n", source_line_number(source),
                    scenario.subject, found.data);
        if (strchr("/[@", *scenario.subject))
            note_subject(&scenario, covered);
        text_free(&found);
    }
    source_close(source);
    /* These only tell the player something, which test_battles checks. */
    covered[DEX_ABILITY][ABILITY_ANTICIPATION] = covered[DEX_ABILITY][ABILITY_FOREWARN] =
        covered[DEX_ABILITY][ABILITY_FRISK] = true;
    for (enum dex_kind kind = DEX_MOVE; kind <= DEX_ABILITY; kind++)
        for (int i = kind != DEX_MOVE; i < dex_count(kind); i++)
            if (!covered[kind][i] && !does_nothing(kind, i) && ++wrong)
                fprintf(stderr, "no scenario depends on %s\n", dex_name(kind, i));
    assert_int_equal(wrong, 0);
}

RUN_TESTS(T(every_effect_has_a_scenario_that_comes_out_right))
