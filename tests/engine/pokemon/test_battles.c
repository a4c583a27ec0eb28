/* What scenarios cannot say: formats and versions, what is hidden, the players, and bred teams. */
#include "engine/pokemon/battle/mechanics.h"
#include "engine/pokemon/teams/evolution.h"
#include "support/scenario.h"
#include "support/testing.h"
#include "tab/pokemon/battles/codec.h"

static const struct usage_table *usual_sets(void)
{
    static struct usage_table table;
    usage_built_in(&table);
    return &table;
}

static struct battle played(struct battle_rules rules, const char *ours, const char *theirs,
                            const char *turns, int seed)
{
    struct battle battle = scenario_battle(rules, ours, theirs);
    scenario_play(&battle, turns, (uint64_t)seed);
    return battle;
}

#define SINGLES ((struct battle_rules){FORMAT_SINGLES})
#define IN(game) ((struct battle_rules){.edition = EDITION_##game})

/* How often the foe is left hurt or with a status, in percent. */
static double share_struck(struct battle_rules rules, const char *ours, const char *theirs,
                           const char *turns)
{
    int struck = 0;
    for (int seed = 0; seed < 4000; seed++) {
        struct battle battle = played(rules, ours, theirs, turns, seed);
        struck += BODY(&battle.battlers[1])->status ||
                  BODY(&battle.battlers[1])->hp < max_hp(&battle.battlers[1]);
    }
    return struck / 40.0;
}

TEST(diamond_and_pearl_differ)
{
    assert_near(share_struck(SINGLES, "Wailord/Hypnosis", "Mew", "1-"), 60, 3);
    assert_near(share_struck(IN(DP), "Wailord/Hypnosis", "Mew", "1-"), 70, 3);
    assert_near(share_struck(SINGLES, "Wailord[Drizzle]/Thunder", "Mew/Protect", "11"), 0, 0);
    assert_near(share_struck(IN(DP), "Wailord[Drizzle]/Thunder", "Mew/Protect", "11"), 30, 3);
    assert_near(share_struck(IN(DP), "Lapras[Snow Warning]/Blizzard", "Regice/Protect", "11"), 30,
                3);
    for (enum edition edition = 0; edition <= EDITION_DP_JAPAN; edition++) {
        struct battle_rules rules = {.edition = (uint8_t)edition};
        struct battle battle =
            played(rules, "Mew/U-turn,Scizor@Choice Band/Pound/U-turn", "Wailord", "1-", 1);
        assert_int_equal(battle_usable_moves(&battle, 0), edition == EDITION_PLATINUM ? 7 : 2);
        battle = played(rules, "Scizor@Choice Band/Pursuit/Pound", "Abra=5,Mew", "1b", 1);
        assert_int_equal(battle_usable_moves(&battle, 0), edition == EDITION_DP_JAPAN ? 7 : 1);
    }
}

/* It then has one more turn, or else ends in confusion. In @pkmn/sim a miss ends it. */
TEST(a_rampage_outlasts_a_miss)
{
    int going = 0;
    for (int seed = 0; seed < 1000; seed++) {
        struct battle battle = played(SINGLES, "Mew=40/Outrage", "Wailord/Dive", "1- -1", seed);
        const struct battler *mew = &battle.battlers[0];
        assert_int_not_equal(HAS(mew, RAMPAGING), HAS(mew, CONFUSED));
        going += HAS(mew, RAMPAGING);
    }
    assert_in_range(going, 450, 550);
}

TEST(replacements_come_in_blind_rounds)
{
    struct battle battle = scenario_battle((struct battle_rules){FORMAT_DOUBLES},
                                           "Mew/Explosion,Pichu=5,Gyarados[Intimidate],Snorlax",
                                           "Pichu=5,Pichu=5,Wailord,Blissey");
    battle_begin(&battle, random_from_seed(1));
    battle_step(&battle, (struct choice[]){{0, 1}, {0, 0}, {0, 1}, {0, 0}});
    assert_int_equal(battle.phase, BATTLE_REPLACING);
    assert_int_equal(battle.asked, 0x3);
    battle_step(&battle, (struct choice[SLOTS]){{ACTION_SWITCH + 2}, {ACTION_SWITCH + 2}});
    assert_int_equal(battle.present, 0x3);
    assert_int_equal(battle.asked, 0xC);
    battle_step(&battle, (struct choice[]){{0}, {0}, {ACTION_SWITCH + 3}, {ACTION_SWITCH + 3}});
    assert_int_equal(battle.turn, 2);
    assert_int_equal(BODY(&battle.battlers[3])->stages[STAT_ATK], -1);
}

TEST(partners_keep_their_own_pokemon_and_win_together)
{
    struct choice choices[MAX_CHOICES];
    struct battle battle =
        played((struct battle_rules){FORMAT_MULTI}, "Pichu=5,Pichu=5,Mew/Swift,Snorlax",
               "Pichu/Swift,Pichu", "--:1-", 1);
    assert_int_equal(battle.battlers[0].place, 1);
    assert_int_equal(battle_choices(&battle, 0, NULL, choices), 1);
    assert_int_equal(choices[battle_choices(&battle, 2, NULL, choices) - 1].action,
                     ACTION_SWITCH + 3);
    scenario_turn(&battle, "--:1-");
    assert_int_equal(battle.asked, 0xE);
    for (int turn = 0; turn < 5 && battle.phase != BATTLE_OVER; turn++)
        scenario_turn(&battle, "-1:--");
    assert_int_equal(battle.phase, BATTLE_OVER);
    assert_int_equal(battle.winner, 0);
}

TEST(the_turn_limit_and_the_sleep_clause)
{
    struct battle battle =
        played((struct battle_rules){.turn_limit = 3}, "Mew", "Mew", "-- -- -- -- --", 1);
    assert_int_equal(battle.winner, BATTLE_DRAW);
    assert_int_equal(battle.turn, 3);
    for (int clause = 0; clause < 2; clause++) {
        battle = played((struct battle_rules){.sleep_clause = clause}, "Mew/Spore",
                        "Snorlax,Wailord", "1- 1b", 1);
        assert_int_equal(BODY(&battle.battlers[1])->status, clause ? STATUS_NONE : STATUS_SLEEP);
    }
}

static void assert_told(const char *ours, const char *theirs, const char *expected)
{
    struct text log = {0};
    struct battle battle = scenario_battle(SINGLES, ours, theirs);
    battle.log = &log;
    scenario_play(&battle, "", 1);
    assert_string_equal(strstr(log.data, "Foe Wailord came in.\n") + 21, expected);
    text_free(&log);
}

TEST(some_abilities_only_tell)
{
    assert_told("Mew[Frisk]", "Wailord@Leftovers", "Mew's Frisk!\nFoe Wailord holds Leftovers.\n");
    assert_told("Mew[Forewarn]", "Wailord/Tackle/Surf",
                "Mew's Forewarn!\nFoe Wailord knows Surf.\n");
    assert_told("Mew[Anticipation]", "Wailord/Bite", "Mew's Anticipation!\n");
    assert_told("Mew[Anticipation]", "Wailord/Surf", "");
}

static struct advice advice_in(const struct battle *battle, int simulations)
{
    struct view view;
    struct advice advice;
    struct random random = random_from_seed(9);
    view_of(battle, 0, &view);
    search_view(&view, &(struct thinking){0, simulations, usual_sets()}, &random, &advice);
    return advice;
}

static bool advised_alike(const struct battle *one, const struct battle *other)
{
    struct advice first = advice_in(one, 400);
    struct advice second = advice_in(other, 400);
    bool alike = first.chance == second.chance;
    for (int i = 0; i < first.counts[0]; i++)
        alike &= first.options[0][i].choice.action == second.options[0][i].choice.action &&
                 first.options[0][i].visits == second.options[0][i].visits;
    return alike;
}

/* The two foes show the same, and differ in moves, their order, items, abilities, stats, the rest
 * of the team, and the luck to come. */
TEST(the_search_is_not_moved_by_what_is_hidden)
{
    const char *ours =
        "Scizor/U-turn/Bullet Punch/Superpower,Starmie/Surf/Recover,Flygon/Earthquake";
    struct battle one =
        played(SINGLES, ours,
               "Bronzong[Levitate]@Light Clay/Reflect/Explosion,Heatran/Ember,Mew/Pound", "-1", 1);
    struct battle other =
        played(SINGLES, ours,
               "Bronzong[Heatproof]@Choice Band/Hypnosis/Trick/Reflect,Blissey/Toxic,Gengar/Lick",
               "-3", 2);
    struct battle open = played(
        SINGLES, ours, "Bronzong/Hypnosis/Trick/Light Screen,Blissey/Toxic,Gengar/Lick", "-3", 2);
    BODY(&other.battlers[1])->stats[STAT_DEF] = 400;
    BODY(&other.battlers[1])->stats[STAT_HP] = BODY(&other.battlers[1])->hp = 338;
    assert_true(advised_alike(&one, &other));
    assert_false(advised_alike(&one, &open));

    /* In mid-turn, the move that the foe has yet to make is hidden too. */
    one = played(SINGLES, ours, "Snorlax/Pound/Ember", "", 1);
    other = one;
    battle_step(&one, (struct choice[SLOTS]){{0, 1}, {0, 0}});
    battle_step(&other, (struct choice[SLOTS]){{0, 1}, {1, 0}});
    assert_int_equal(one.phase, BATTLE_PIVOTING);
    assert_true(advised_alike(&one, &other));
}

TEST(guesses_fit_what_has_been_seen)
{
    const struct usage_table *usage = usual_sets();
    struct random random = random_from_seed(1);
    for (int varied = 0; varied < 2; varied++) {
        struct battle battle =
            played(SINGLES, "Blissey", "Scizor/Cut/Pursuit,Mew", varied ? "-1 -2" : "-1", 1);
        struct view view;
        int bands = 0;
        view_of(&battle, 0, &view);
        for (int i = 0; i < 200; i++) {
            view_imagine(&view, usage, &random, &battle);
            assert_true(move_index(&battle.battlers[1], MOVE_CUT) >= 0);
            assert_int_not_equal(battle.sides[1].party[1].body.species, SPECIES_SCIZOR);
            assert_int_not_equal(BODY(&battle.battlers[1])->held, ITEM_LIFE_ORB);
            bands += battle.battlers[1].choice_move == MOVE_CUT;
        }
        assert_true(varied ? bands == 0 : bands > 150);
    }
}

TEST(the_search_sees_further_than_greed)
{
    struct battle battle =
        played(SINGLES, "Lucario=50/Close Combat/Extreme Speed", "Aerodactyl=50/Earthquake", "", 1);
    BODY(&battle.battlers[0])->hp = 20;
    BODY(&battle.battlers[1])->hp = 15;
    assert_int_equal(greedy_choice(&battle, 0, NULL).action, 0);
    assert_int_equal(advice_in(&battle, 500).options[0][0].choice.action, 1);

    /* Sucker Punch against a status move is a guessing game: a pure strategy would lose it. */
    struct advice advice;
    struct random random = random_from_seed(1);
    battle = played(SINGLES, "Absol/Sucker Punch/Night Slash/Sketch/Sketch",
                    "Alakazam/Aura Sphere/Recover/Sketch/Sketch", "", 1);
    for (int slot = 0; slot < SIDES; slot++) {
        BODY(&battle.battlers[slot])->hp = 1;
        memcpy(battle.battlers[slot].member.pp, (uint8_t[]){1, 1, 0, 0}, SET_MOVES);
    }
    battle.battlers[1].member.pp[0] = 5;
    battle.battlers[0].member.pp[1] = 5;
    search_openly(&battle, 0, &(struct thinking){.simulations = 20000}, &random, &advice);
    assert_near(advice.options[0][0].share, 0.5, 0.15);
    assert_near(advice.chance, 0.5, 0.1);
}

static struct lineup any_lineup(struct random *random)
{
    struct lineup lineup = {2 + random_below(random, PARTY - 1)};
    lineup.split = lineup.count / 2;
    for (struct set *set = lineup.sets; set < lineup.sets + lineup.count; set++) {
        *set = set_of_species(random_below(random, SPECIES_COUNT));
        set->level = random_below(random, 4) ? 100 : 1 + random_below(random, 100);
        set->ability = random_below(random, ABILITIES);
        set->item = random_below(random, ITEMS);
        while (set->move_count < SET_MOVES && (!set->move_count || random_below(random, 8)))
            set->moves[set->move_count++] = random_below(random, MOVES);
    }
    return lineup;
}

/* Written and read into another battle, it must be valid and play on in just the same way. */
static void assert_survives_saving(const struct battle *battle, const struct battle *start,
                                   const struct choice choices[SLOTS])
{
    struct battle pair[] = {*battle, *start};
    struct text texts[3] = {{0}};
    struct error error;
    position_write(battle, NULL, &texts[2]);
    for (char *rest = texts[2].data, *line; (line = string_split(&rest, '\n')) && *line;) {
        struct codec codec = {.words = line, .error = &error};
        assert_true(position_read_line(&codec, string_word(&codec.words), &pair[1]));
        assert_false(codec.spoilt);
    }
    assert_true(position_complete(&pair[1]));
    for (int i = 0; i < 2; i++) {
        pair[i].random = battle->random;
        pair[i].log = &texts[i];
        battle_step(&pair[i], choices);
        position_write(&pair[i], NULL, &texts[i]);
    }
    assert_string_equal(texts[0].data, texts[1].data);
    for (int i = 0; i < 3; i++)
        text_free(&texts[i]);
}

TEST(any_teams_at_all_play_to_an_end_through_valid_positions)
{
    const struct thinking thinking = {0, 30, usual_sets()};
    struct random random = random_from_seed(1);
    for (int round = 0; round < 3000; round++) {
        const struct lineup lineups[] = {any_lineup(&random), any_lineup(&random)};
        struct battle start;
        battle_prepare(
            &start,
            (struct battle_rules){(uint8_t)(round % 3), (uint8_t)(round / 3 % 3), round % 2, 300},
            lineups);
        struct battle battle = start;
        battle_begin(&battle, random_split(&random));
        while (battle.phase != BATTLE_OVER) {
            struct choice choices[SLOTS];
            for (int side = 0; side < SIDES; side++)
                player_choose(!random_below(&random, 500) ? PLAYER_SEARCH
                              : side                      ? PLAYER_ERRATIC
                                                          : (enum player_kind)(round % 2),
                              &thinking, &battle, side, &random, choices);
            if (!random_below(&random, 40))
                assert_survives_saving(&battle, &start, choices);
            battle_step(&battle, choices);
            struct battle checked = battle;
            assert_true(position_complete(&checked));
            for (int side = 0; side < SIDES; side++) {
                assert_int_equal(checked.sides[side].reserves, battle.sides[side].reserves);
                assert_int_equal(checked.sides[side].left, battle.sides[side].left);
            }
        }
    }
}

TEST(bred_teams_stay_legal)
{
    static struct gene_pool pool = {TIER_OU, 50, .locked = 0x2};
    struct random random = random_from_seed(1);
    struct genetics genetics = pool_genetics(&pool);
    struct team team;
    struct error error;
    int genome[TEAM_GENES];
    pool.usage = usual_sets();
    sample_team(0, &team);
    assert_true(lineup_add(&pool.start, &team, true, &error));
    pool_ban_clauses(&pool);
    pool.banned[DEX_ITEM][ITEM_LEFTOVERS] = true;
    genome_start(&pool, false, genome, &random);
    for (int round = 0; round < 3000; round++) {
        struct lineup lineup;
        for (int i = 0; i < 10; i++)
            genetics.mutate(&pool, genome, random_below(&random, TEAM_GENES), &random);
        genetics.repair(&pool, genome, &random);
        genome_express(&pool, genome, &lineup);
        memcpy(team.sets, lineup.sets, sizeof lineup.sets);
        assert_int_equal(lineup.sets[1].item, ITEM_EXPERT_BELT);
        for (int i = 0; i < PARTY; i++) {
            const struct set *set = &team.sets[i];
            assert_true(member_check(&team, i, true, &error));
            assert_int_equal(set->level, i == 1 ? 100 : 50);
            assert_true(species_tier(set->species) <= TIER_OU && set->item != ITEM_LEFTOVERS &&
                        !set_knows(set, MOVE_DOUBLE_TEAM));
            for (int other = 0; other < i; other++)
                assert_int_not_equal(dex_species[set->species].number,
                                     dex_species[team.sets[other].species].number);
        }
    }
}

RUN_TESTS(T(diamond_and_pearl_differ), T(a_rampage_outlasts_a_miss),
          T(replacements_come_in_blind_rounds), T(partners_keep_their_own_pokemon_and_win_together),
          T(the_turn_limit_and_the_sleep_clause), T(some_abilities_only_tell),
          T(the_search_is_not_moved_by_what_is_hidden), T(guesses_fit_what_has_been_seen),
          T(the_search_sees_further_than_greed),
          T(any_teams_at_all_play_to_an_end_through_valid_positions), T(bred_teams_stay_legal))
