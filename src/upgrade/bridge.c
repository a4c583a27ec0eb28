/* bridge.state, versions 1 and 2: settings, then the line "boards" and the boards as PBN. Version 2
 * added the study pages, and the lines whose keys start with "sat-" for the Bid page. */
#include "upgrade/old_text.h"

#include <stdlib.h>

static void put_rest_of(struct codec *out, const struct old_text *old, const char *key)
{
    upgrade_copy_rest(out, &(char *){old_value(old, key)});
}

/* A value that began with ## was only text, which now takes a blank to say. */
static void add_boards(struct text *out, const char *pbn)
{
    for (bool is_tag = false; *pbn; pbn++) {
        is_tag = *pbn == '[' ? out->data[out->length - 1] == '\n' : is_tag && *pbn != '\n';
        text_add_char(out, *pbn);
        if (is_tag && string_starts_any_case(pbn, "\"##"))
            text_add_char(out, ' ');
        is_tag &= *pbn != '"';
    }
}

static void put_boards(const struct old_text *old, struct codec *out)
{
    struct text text = {0};
    struct codec collection = {.out = &text};
    upgrade_begin_work(out, "boards");
    if (old_value(old, "partly-read"))
        upgrade_put_old_link(out, old_value(old, "partly-read"), "pbn");
    code_line(&collection, "collection");
    put_rest_of(&collection, old, "name");
    text_add(&text, " N None\n");
    add_boards(&text, old->tail);
    upgrade_put_passage(out, "boards", &text);

    static const char *const keys[] = {"board", "dealer", "vulnerable", "deal", "draft"};
    code_line(out, "board");
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        put_rest_of(out, old, keys[i]);
    char *contract = old_value(old, "contract");
    if (!contract || string_equal(contract, "par"))
        return;
    code_line(out, "play");
    upgrade_copy_words(out, &contract, 2);
    upgrade_copy_all_words(out, &(char *){old_value(old, "play")});
}

/* "sat-system SIDE IS_OWN NAME", and for the user's own a "sat-rule SIDE LINE" for each line. */
static void put_system(const struct old_text *old, int side, struct codec *out)
{
    struct text text = {0};
    struct codec system = {.out = &text};
    for (const struct old_line *line = old->lines; line < old->lines + old->count; line++) {
        bool is_rule = string_equal(line->key, "sat-rule");
        if ((!is_rule && !string_equal(line->key, "sat-system")) || !line->value ||
            *line->value != '0' + side)
            continue;
        char *value = line->value + 1 + (line->value[1] == ' ');
        if (is_rule) {
            text_add(&text, value);
        } else {
            code_line(&system, "system");
            upgrade_copy_choice(&system, &value, "built-in|own");
            upgrade_copy_rest(&system, &value);
        }
        text_add_char(&text, '\n');
    }
    if (text.length)
        upgrade_put_passage(out, side ? "east-west" : "north-south", &text);
}

static void put_sitting(const struct old_text *old, struct codec *out)
{
    struct text text = {0};
    struct codec set = {.out = &text};
    for (const struct old_line *line = old->lines; line < old->lines + old->count; line++) {
        char *value = line->value;
        if (string_equal(line->key, "sat-board")) {
            old_word(&value); /* its place */
            code_line(&set, "board");
            upgrade_copy_words(&set, &value, 1);
            upgrade_copy_choice(&set, &value, "N|E|S|W");
            upgrade_copy_choice(&set, &value, "None|NS|EW|All");
            upgrade_copy_rest(&set, &value);
        } else if (string_equal(line->key, "sat-room")) {
            old_word(&value);
            code_line(&set, "calls");
            upgrade_copy_all_words(&set, &(char *){string_split(&value, '/')});
            code_line(&set, "cards");
            upgrade_copy_all_words(&set, &value);
        }
    }
    upgrade_begin_work(out, "sitting");
    upgrade_put_passage(out, "set", &text);

    char *at = old_value(old, "sat-at");
    code_line(out, "at");
    upgrade_copy_words(out, &at, 2);
    upgrade_copy_choice(out, &at, "imps|matchpoints");
    upgrade_copy_words(out, &at, 2);
    for (int side = 0; side < 2; side++)
        put_system(old, side, out);
}

static void put_study(const struct old_text *old, struct codec *out)
{
    upgrade_begin_work(out, "study");
    code_line(out, "fixed");
    put_rest_of(out, old, "fixed");
    code_line(out, "where");
    put_rest_of(out, old, "where");
    code_line(out, "suit");
    upgrade_copy_all_words(out, &(char *){old_value(old, "suit")});
    code_line(out, "odds");
    put_rest_of(out, old, "odds");
    code_line(out, "scored");
    put_rest_of(out, old, "scored");
    code_word(out, "S");
}

bool upgrade_bridge(char *text, struct codec *out)
{
    struct old_text old = old_text_split(text, "boards");
    if (old.tail) {
        put_boards(&old, out);
        if (old_value(&old, "sat-at"))
            put_sitting(&old, out);
        if (old_value(&old, "fixed"))
            put_study(&old, out);
        upgrade_begin_settings(out, "settings");
        code_line(out, "computer");
        upgrade_copy_bits(out, &(char *){old_value(&old, "computer")}, "N|E|S|W|defence|declarer");
        code_line(out, "view");
        put_rest_of(out, &old, "hidden");
        put_rest_of(out, &old, "forced");
    }
    free(old.lines);
    return old.tail != NULL;
}
