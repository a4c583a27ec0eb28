/* The Rare Candy routine: entering, correcting and saving one level's stats. */
#include "base/numbers.h"
#include "shell/parts/cursor.h"
#include "tab/pokemon/arguments.h"
#include "tab/pokemon/state.h"

#include <string.h>

static bool save_entry(struct call *call)
{
    struct pokemon *pokemon = call->state;
    struct evidence *evidence = &pokemon->nursery.hatchling.evidence;
    struct entry *entry = &pokemon->nursery.entry;
    struct inference before = evidence_infer(evidence, NULL);
    for (int stat = 0; stat < STATS; stat++)
        evidence->seen[entry->level][stat] = (uint16_t)max_int(entry->stats.of[stat], 1);
    struct inference after = evidence_infer(evidence, NULL);
    if (!after.possible)
        return evidence_contradiction(evidence, call->error);
    struct text changes = {0};
    for (int stat = 0; stat < STATS; stat++) {
        if (after.ivs.of[stat] != before.ivs.of[stat]) {
            text_separate(&changes, ", ");
            text_printf(&changes, "%s %s", stat_name(stat), iv_set_code(after.ivs.of[stat]).text);
        }
    }
    report_say(call->report, "Lv %d  %s  %s", entry->level, six_code(&entry->stats).text,
               changes.length ? changes.data : "nothing new");
    text_free(&changes);
    call->change = label_printf("level %d", entry->level);
    call->page = PAGE_IVS;
    entry->touched = false;
    entry->stat = STAT_HP;
    field_close(&entry->typed);
    return true;
}

static bool run_record(struct call *call)
{
    struct entry *entry = &((struct pokemon *)call->state)->nursery.entry;
    return (!call_has(call, "STATS") || numbers_parse(call_text(call, "STATS", ""), "stats", STATS,
                                                      1, MAX_STAT, entry->stats.of, call->error)) &&
           save_entry(call);
}

static bool run_candy(struct call *call)
{
    struct pokemon *pokemon = call->state;
    if (pokemon->nursery.entry.level == MAX_POKEMON_LEVEL)
        return fail(call->error, "100 is the highest level; record saves it");
    if (!save_entry(call))
        return false;
    entry_open(pokemon, pokemon->nursery.entry.level + 1);
    return true;
}

/* What the user has typed or corrected is kept; what was only predicted is not. */
static bool leave_entry(struct call *call)
{
    call->page = PAGE_IVS;
    return !((struct pokemon *)call->state)->nursery.entry.touched || save_entry(call);
}

static bool run_level(struct call *call)
{
    struct pokemon *pokemon = call->state;
    struct evidence *evidence = &pokemon->nursery.hatchling.evidence;
    int level = call_int(call, "LEVEL", 1);
    struct entry typed = pokemon->nursery.entry;
    /* Stats that do not fit were perhaps typed for the level now named, so they go along. */
    struct evidence saved = *evidence;
    bool carried = !leave_entry(call);
    if (carried)
        *evidence = saved;
    if (call_has(call, "--forget"))
        memset(evidence->seen[level], 0, sizeof evidence->seen[level]);
    entry_open(pokemon, level);
    if (carried && !evidence->seen[level][STAT_HP]) {
        pokemon->nursery.entry = typed;
        pokemon->nursery.entry.level = level;
    } else if (carried) {
        report_say(call->report, "Level %d was not saved, since it does not fit: %s.", typed.level,
                   six_code(&typed.stats).text);
    }
    return true;
}

static bool run_skip(struct call *call)
{
    struct pokemon *pokemon = call->state;
    const struct evidence *evidence = &pokemon->nursery.hatchling.evidence;
    if (!leave_entry(call))
        return false;
    struct inference inference = evidence_infer(evidence, NULL);
    int next[2] = {MAX_POKEMON_LEVEL + 1,
                   MAX_POKEMON_LEVEL + 1}; /* for any stat, and for one still in doubt */
    for (int stat = 0; stat < STATS; stat++) {
        int level =
            evidence_narrowing_level(evidence, &inference, stat, pokemon->nursery.entry.level + 1);
        bool in_doubt = (inference.ivs.of[stat] & pokemon->nursery.wanted.of[stat]) &&
                        (inference.ivs.of[stat] & ~pokemon->nursery.wanted.of[stat]);
        for (int i = 0; level && i <= in_doubt; i++)
            next[i] = min_int(next[i], level);
    }
    int level = next[next[1] <= MAX_POKEMON_LEVEL];
    if (level > MAX_POKEMON_LEVEL) {
        report_say(call->report, "No later level will narrow anything.");
        return true;
    }
    report_say(call->report, "Feed %d to reach level %d.", level - pokemon->nursery.entry.level,
               level);
    entry_open(pokemon, level);
    return true;
}

static bool run_next(struct call *call)
{
    call->change = label_printf("the next hatchling");
    return leave_entry(call) && hatchling_finish(call);
}

static bool run_adjust(struct call *call)
{
    struct pokemon *pokemon = call->state;
    struct entry *entry = &pokemon->nursery.entry;
    entry->stat = call_int(call, "STAT", entry->stat);
    int *value = &entry->stats.of[entry->stat];
    *value = evidence_next_value(&pokemon->nursery.hatchling.evidence, entry->stat, entry->level,
                                 *value, call_int(call, "WAY", 0) ? -1 : 1);
    entry->touched = true;
    field_close(&entry->typed);
    call->change = label_printf("the correction to %s", stat_name(entry->stat));
    return true;
}

static bool run_digit(struct call *call)
{
    enum { MOST_DIGITS = 3 };
    struct entry *entry = &((struct pokemon *)call->state)->nursery.entry;
    int *value = &entry->stats.of[entry->stat];
    call->unchanged = entry->typed.is_open; /* A whole number is one step of undo. */
    call->change = label_printf("the %s typed", stat_name(entry->stat));
    if (!call_has(call, "DIGIT")) {
        field_rub_out(&entry->typed, label_printf("%d", *value).text);
    } else {
        if (strlen(entry->typed.text) == MOST_DIGITS)
            field_close(&entry->typed);
        field_add(&entry->typed, label_printf("%d", call_int(call, "DIGIT", 0)).text);
    }
    if (!string_to_int(entry->typed.text, 0, INT32_MAX, value))
        *value = 0;
    entry->touched = true;
    return true;
}

void entry_move_cursor(void *state, struct step step)
{
    struct pokemon *pokemon = state;
    field_close(&pokemon->nursery.entry.typed);
    if (pokemon->nursery.in_table)
        pokemon->nursery.table_row = clamp_int(pokemon->nursery.table_row + step.down, 0,
                                               pokemon->nursery.finished_count - 1);
    else
        pokemon->nursery.entry.stat = wrap_int(pokemon->nursery.entry.stat + step.down, STATS);
}

bool entry_place_cursor(struct call *call, const char *where)
{
    struct pokemon *pokemon = call->state;
    field_close(&pokemon->nursery.entry.typed);
    pokemon->nursery.in_table = string_equal_any_case(where, "table");
    pokemon->nursery.table_row = pokemon->nursery.finished_count - 1;
    if (!pokemon->nursery.in_table || pokemon->nursery.finished_count)
        return true;
    return fail(call->error, "no hatchling is finished yet; next finishes this one");
}

const struct command pokemon_entry_commands[] = {
    {"record", "Save the stats of the level being entered", "record 12/6/6/5/6/6",
     PARAMETERS({"STATS", "by default, those showing", .optional = true, .joins = true}),
     run_record, .effect = EFFECT_CHANGE},
    {"candy", "Save this level, go up one, and predict its stats", "candy", NULL, run_candy,
     .effect = EFFECT_CHANGE},
    {"adjust", "Move a stat to its next attainable value", "adjust up Spe",
     PARAMETERS({"WAY", "which way", VALUE_CHOICE, .choices = "up|down"},
                {"STAT", "by default the chosen one", VALUE_CHOICE, .optional = true,
                 .choices = "HP|Atk|Def|SpA|SpD|Spe"}),
     run_adjust, .effect = EFFECT_CHANGE},
    {"digit", "Type a digit of the chosen stat", "digit 7",
     PARAMETERS({"DIGIT", "none erases one", VALUE_INTEGER, .optional = true, .high = 9}),
     run_digit, .effect = EFFECT_CHANGE},
    {"level", "Go to a level, to enter or correct it; those skipped are not saved", "level 20",
     PARAMETERS({"LEVEL", "the level", VALUE_INTEGER, .low = 1, .high = MAX_POKEMON_LEVEL},
                FLAG("--forget", "drop what was saved for it")),
     run_level, .effect = EFFECT_CHANGE},
    {"skip", "Go to the next level that narrows a wanted stat", "skip", NULL, run_skip,
     .effect = EFFECT_CHANGE},
    {"next", "Start the next hatchling, of the same species and nature", "next", NULL, run_next,
     .effect = EFFECT_CHANGE},
    {"cursor", "Choose a stat, or a row of the table of hatchlings", "cursor down",
     PARAMETERS({"WHERE", "where to go", VALUE_CHOICE, .choices = "up|down|table|entry"}),
     cursor_run, .effect = EFFECT_CURSOR},
    {0},
};
