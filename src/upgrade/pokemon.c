/* pokemon.state, versions 1 and 2. Sets were "set" lines before the line that said whose they were.
 * Version 2 added a saved battle, a saved run and the usual sets, with a key before each line. */
#include "upgrade/old_text.h"

#include <stdlib.h>

/* Of a nature, a type or the like, which was ? if it was not known. */
static void copy_name(struct codec *out, char **value)
{
    const char *name = old_word(value);
    code_word(out, string_equal(name, "?") ? "-" : name);
}

static bool has_key(const struct old_text *old, int at, const char *key)
{
    return at < old->count && string_equal(old->lines[at].key, key);
}

/* Its number, bases, EVs, nature, characteristic, Hidden Power's type and power, and species; then
 * a line for its nickname, and one for each level seen. */
static void put_hatchling(const struct old_text *old, int at, struct codec *out)
{
    enum { FACTS = 6 };
    char *value = old->lines[at].value;
    code_line(out, old->lines[at++].key);
    upgrade_copy_words(out, &value, 1);
    const char *facts[FACTS];
    for (int i = 0; i < FACTS; i++)
        facts[i] = old_word(&value);
    upgrade_copy_rest(out, &value);
    upgrade_copy_rest(out, &(char *){has_key(old, at, "nickname") ? old->lines[at++].value : NULL});
    for (int i = 0; i < FACTS; i++)
        code_word(out, string_equal(facts[i], "?") ? "-" : facts[i]);
    for (; code_line_if(out, "seen", has_key(old, at, "seen")); at++)
        upgrade_copy_all_words(out, &old->lines[at].value);
}

static void put_hatchlings(const struct old_text *old, struct codec *out)
{
    struct text text = {0};
    struct codec table = {.out = &text};
    for (int at = 0; at < old->count; at++) {
        if (has_key(old, at, "finished"))
            put_hatchling(old, at, &table);
        if (!code_line_if(&table, "bases", has_key(old, at, "bases")))
            continue;
        const char *bases = old_word(&old->lines[at].value);
        upgrade_copy_rest(&table, &old->lines[at].value);
        code_word(&table, bases);
    }
    upgrade_begin_work(out, "hatchlings");
    upgrade_put_passage(out, "table", &text);
    for (int at = 0; at < old->count; at++)
        if (has_key(old, at, "hatchling"))
            put_hatchling(old, at, out);
    code_line(out, "entry");
    upgrade_copy_all_words(out, &(char *){old_value(old, "entry")});
    code_line(out, "want");
    upgrade_copy_rest(out, &(char *){old_value(old, "want")});
}

/* Puts the sets of a side's "team" or "fighter" under a new key. Returns the rest of that line. */
static char *put_sets(const struct old_text *old, const char *key, int side, const char *new_key,
                      struct codec *out)
{
    struct text sets = {0};
    char *rest = NULL;
    for (int at = 0; at < old->count && !rest; at++) {
        char *value = old->lines[at].value;
        if (has_key(old, at, "set"))
            text_printf(&sets, "%s\n", value ? value : "");
        else if (has_key(old, at, key) && value && *value == '0' + side)
            rest = value + 1;
        else
            text_truncate(&sets, 0);
    }
    upgrade_put_passage(out, new_key, &sets);
    return rest;
}

static void put_file(const struct old_text *old, const char *key, bool is_work, struct codec *out)
{
    struct text text = {0};
    old_gather(old, key, &text);
    if (!text.length)
        return;
    (is_work ? upgrade_begin_work : upgrade_begin_settings)(out, key);
    upgrade_put_passage(out, key, &text);
}

static void put_attack(const struct old_text *old, struct codec *out)
{
    upgrade_begin_work(out, "attack");
    for (int side = 0; side < 2; side++) {
        char *value = put_sets(old, "fighter", side, side ? "defender" : "attacker", out);
        code_line(out, "condition");
        upgrade_copy_words(out, &value, 1);
        upgrade_copy_choice(out, &value, "none|brn|par|psn|tox|slp|frz");
        upgrade_copy_words(out, &value, 1);
    }
    char *value = old_value(old, "attack");
    code_line(out, "attack");
    upgrade_copy_words(out, &value, 1);
    upgrade_copy_choice(out, &value, "none|sun|rain|sand|hail");
    upgrade_copy_bits(
        out, &value,
        "crit|reflect|light-screen|doubles|helping-hand|flash-fire|charge|mud-sport|"
        "water-sport|me-first|doubled|plus-minus|attacker-gift|defender-gift|started");
    upgrade_copy_all_words(out, &value);
}

static void put_settings(const struct old_text *old, char *next_team, struct codec *out)
{
    enum { BULK_NUMBERS = 6 };
    char *seed = old_value(old, "seed");
    upgrade_begin_settings(out, "settings");
    code_line(out, "seed");
    upgrade_copy_words(out, &seed, 1);
    upgrade_copy_choice(out, &seed, "1|2|4|J|K");
    copy_name(out, &seed);

    /* Its name was last, and is now first. */
    char *bulk = old_value(old, "bulk");
    const char *words[BULK_NUMBERS];
    for (int i = 0; i < BULK_NUMBERS; i++)
        words[i] = old_word(&bulk);
    code_line(out, "bulk");
    upgrade_copy_rest(out, &bulk);
    for (int i = 0; i < BULK_NUMBERS; i++)
        code_word(out, words[i]);
    code_line(out, "next-team");
    upgrade_copy_choice(out, &next_team, "first|second");
}

bool upgrade_pokemon(char *text, struct codec *out)
{
    struct old_text old = old_text_split(text, NULL);
    char *next_team = NULL;
    put_hatchlings(&old, out);
    for (int side = 0; side < 2; side++) {
        upgrade_begin_work(out, side ? "second-team" : "first-team");
        next_team = put_sets(&old, "team", side, "team", out);
    }
    put_file(&old, "battle", true, out);
    put_file(&old, "run", true, out);
    put_attack(&old, out);
    put_file(&old, "usage", false, out);
    put_settings(&old, next_team, out);
    free(old.lines);
    return true;
}
