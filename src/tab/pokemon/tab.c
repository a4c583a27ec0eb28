/* The Pokémon tab, as the shell sees it. */
#include "base/alloc.h"
#include "base/shared.h"
#include "engine/pokemon/raising/box.h"
#include "engine/pokemon/seeds/initial.h"
#include "tab/pokemon/arguments.h"
#include "tab/pokemon/battles/files.h"
#include "tab/pokemon/battles/match.h"
#include "tab/pokemon/state.h"
#include "tab/tabs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void *create(const struct options *options)
{
    struct pokemon *pokemon = alloc_zeroed(1, sizeof *pokemon);
    struct set attacker = set_of_species(SPECIES_GARCHOMP);
    struct set defender = set_of_species(SPECIES_SUICUNE);

    struct usage_table *usage = shared_new(sizeof *usage);
    struct random random = options_random(options);
    *pokemon = (struct pokemon){

        .generator = {.encounter = {METHOD_1, NOT_KNOWN}, .year = FIRST_YEAR},
        .ev_study = {"Hariyama",
                     {species_bases(SPECIES_HARIYAMA), six_all(MAX_IV), MAX_POKEMON_LEVEL,
                      NATURE_NEUTRAL, 508, 50}},
        .matchup = {.attack = {fighter_of(&attacker), fighter_of(&defender), .move = MOVE_OUTRAGE},
                    .teams = shared_new(2 * sizeof(struct team))},
        .breeding = {.live = evolve_live_new()},

        .usage = usage,
    };
    usage_built_in(usage);
    duel_open_sample(&pokemon->duel, random_next(&random));
    nursery_begin(&pokemon->nursery);
    daycare_begin(&pokemon->daycare);
    return pokemon;
}

static void *copy(const void *state)
{
    struct pokemon *pokemon = alloc_copy(state, sizeof *pokemon);
    shared_retain(pokemon->nursery.hatchling);
    shared_retain(pokemon->nursery.roster);
    shared_retain(pokemon->matchup.teams);
    shared_retain(pokemon->usage);
    shared_retain(pokemon->breeding.run);
    shared_retain(pokemon->breeding.live);
    duel_retain(&pokemon->duel);
    return pokemon;
}

static void destroy(void *state)
{
    struct pokemon *pokemon = state;
    shared_release(pokemon->nursery.hatchling);
    shared_release(pokemon->nursery.roster);
    shared_release(pokemon->matchup.teams);
    shared_release(pokemon->usage);
    shared_release(pokemon->breeding.run);
    shared_release(pokemon->breeding.live);
    duel_release(&pokemon->duel);
    free(pokemon);
}

static struct label saved_levels(const struct hatchling *hatchling)
{
    struct label list = {""};
    for (int level = 1; level <= MAX_POKEMON_LEVEL; level++) {
        bool before = hatchling_seen_at(hatchling, level - 1);
        bool after = hatchling_seen_at(hatchling, level + 1);
        const char *comma = *list.text ? "," : "";
        if (hatchling_seen_at(hatchling, level) && !(before && after))
            list = label_printf("%s%s%d", list.text, before ? "-" : comma, level);
    }
    return *list.text ? label_printf("saved: Lv %s", list.text) : label_printf("no level saved");
}

static struct label status(const void *state, int page)
{
    const struct pokemon *pokemon = state;
    struct encounter encounter = pokemon->generator.encounter;
    struct progress progress;
    if (page == PAGE_BATTLE)
        return duel_status(&pokemon->duel);
    if (page == PAGE_EVOLVE) {
        if (evolve_progress(pokemon, &progress))
            return label_printf("generation %d", progress.latest.number);
        return label_printf("no run yet");
    }
    if (page == PAGE_IVS)
        return saved_levels(pokemon->nursery.hatchling);
    if (page == PAGE_BREED)
        return label_printf("generation %d", game_rules[pokemon->daycare.mating.game].generation);
    if (page == PAGE_GENERATOR && encounter.method >= METHOD_J)
        return label_printf(
            "method %s%s%s", choice_name(METHOD_NAMES, (int)encounter.method).text,
            encounter.synchronize == NOT_KNOWN ? "" : ", lead ",
            encounter.synchronize == NOT_KNOWN ? "" : dex_natures[encounter.synchronize].name);
    if (page == PAGE_GENERATOR)
        return label_printf("%08" PRIX32 " = %" PRIu32, pokemon->generator.seed,
                            pokemon->generator.seed);
    return page == PAGE_EVS ? label_printf("%s", pokemon->ev_study.name)
                            : label_printf("next load: team %d", pokemon->matchup.next_team + 1);
}

static bool describe(struct call *call)
{
    const struct pokemon *pokemon = call->state;
    const struct nursery *nursery = &pokemon->nursery;
    if (call->page == PAGE_BATTLE)
        return duel_describe_rounds(call, pokemon->duel.shown);
    if (call->page == PAGE_EVOLVE)
        return evolve_describe(call);
    if (call->page == PAGE_BREED)
        return daycare_describe(call);
    struct inference inference = hatchling_infer(nursery->hatchling);
    report_begin(call->report);
    report_string(call->report, "species", nursery->hatchling->breed.name);
    report_int(call->report, "level", nursery->entry.sighting.level);
    pokemon_report_numbers(call->report, "stats", nursery->entry.sighting.stats.of, STATS);
    findings_report(call->report, nursery->hatchling, &inference);
    report_string(call->report, "verdict",
                  hatchling_verdict(nursery->hatchling, &inference, &nursery->wanted).text);
    report_end(call->report);
    return true;
}

static bool recognises(const char *text)
{
    return team_is_meant(text) || box_is_meant(text) || battles_is_saved_file(text);
}

/* As `save` chooses it, in ivs/table_commands.c. */
static int saved_work(int page)
{
    if (page == PAGE_BATTLE)
        return WORK_BATTLE;
    return page == PAGE_EVOLVE ? WORK_RUN : WORK_HATCHLINGS;
}

const struct tab pokemon_tab = {
    .name = "pokemon",
    .title = "Pokémon",
    .summary = "IVs and breeding for generations 3 to 9; generation 4's seeds, damage and battles",
    .commands =
        (const struct command *const[]){
            pokemon_iv_commands, pokemon_fact_commands, pokemon_life_commands,
            pokemon_entry_commands, pokemon_table_commands, pokemon_box_commands,
            pokemon_daycare_commands, pokemon_generator_commands, pokemon_reach_commands,
            pokemon_lcg_commands, pokemon_ev_commands, pokemon_damage_commands,
            pokemon_load_commands, pokemon_battle_commands, pokemon_review_commands,
            pokemon_match_commands, pokemon_team_commands, pokemon_evolve_commands, NULL},
    .pages =
        (const struct page *const[]){&pokemon_iv_page, &pokemon_generator_page, &pokemon_ev_page,
                                     &pokemon_damage_page, &pokemon_battle_page,
                                     &pokemon_evolve_page, &pokemon_breed_page, NULL},
    .create = create,
    .copy = copy,
    .destroy = destroy,
    .works = pokemon_works,
    .saved_work = saved_work,
    .status = status,
    .describe = describe,
    .keys = (const struct binding[]){OPEN_KEY, SAVE_KEY, {0}},
    .place_cursor = entry_place_cursor,
    .extensions = "csv|tsv",
    .recognises = recognises,
};
