/* Choosing the engine behind hints, analysis, reviews and the computer's moves; and storing that.
 */
#include "base/shared.h"
#include "tab/board/thinker.h"

#include <string.h>

enum { MAX_OPTIONS = 64 };

/* Takes the adviser, which is NULL for our own engine. */
static void use_adviser(struct desk *desk, struct adviser *adviser)
{
    shared_release(desk->thinker);
    desk->thinker = thinker_new(desk->game->rules, adviser);
}

/* Each is sent as part of one line. */
static bool is_an_option(const char *text)
{
    return *text && *text != '=' && !strpbrk(text, "\r\n");
}

static bool read_options(struct call *call, struct words *options)
{
    for (const char *text; (text = call_text_at(call, "--option", options->count));) {
        if (!is_an_option(text))
            return fail_usage(call->error, "--option takes NAME=VALUE, on one line");
        if (options->count == MAX_OPTIONS)
            return fail_usage(call->error, "an engine takes at most %d options", MAX_OPTIONS);
        words_add(options, text);
    }
    return true;
}

static void report_engine(struct call *call, const char *name)
{
    const struct adviser *adviser = desk_adviser(call->state);
    const struct words *options = adviser ? adviser_options(adviser) : &(struct words){0};
    struct text line = {0};
    text_add(&line, adviser ? adviser_command(adviser) : "kibitzer");
    report_begin(call->report);
    report_string(call->report, "name", name);
    report_string(call->report, "command", line.data);
    report_list(call->report, "options");
    for (int i = 0; i < options->count; i++) {
        report_string(call->report, NULL, options->items[i]);
        text_printf(&line, "%s%s", i ? ", " : "; with ", options->items[i]);
    }
    report_close(call->report);
    report_end(call->report);
    if (adviser && string_equal(name, line.data))
        report_say(call->report, "The engine is %s.", name);
    else if (adviser)
        report_say(call->report, "The engine is %s (%s).", name, line.data);
    else
        report_say(call->report, "The engine is kibitzer's own.");
    text_free(&line);
}

static bool choose_engine(struct call *call, const char *command, const struct words *options)
{
    struct desk *desk = call->state;
    struct label name = {"kibitzer"};
    bool is_ours = command && string_equal_any_case(command, "kibitzer");
    if (options->count && (!command || is_ours))
        return fail_usage(call->error, "--option goes with another program's command line");
    if (command)
        use_adviser(desk, is_ours ? NULL : adviser_new(desk->game->client, command, options));
    struct adviser *adviser = desk_adviser(desk);
    if (adviser && !command)
        name = adviser_short_name(adviser);
    else if (adviser && !adviser_start(adviser, call->task, &name, call->error))
        return false;
    report_engine(call, name.text);
    return true;
}

static bool run_engine(struct call *call)
{
    struct words options = {0};
    bool chosen = read_options(call, &options) &&
                  choose_engine(call, call_text(call, "COMMAND", NULL), &options);
    words_free(&options);
    return chosen;
}

static bool is_the_same(const struct adviser *adviser, const struct words *line)
{
    if (!adviser)
        return !line->count;
    const struct words *options = adviser_options(adviser);
    bool same =
        line->count == 1 + options->count && string_equal(line->items[0], adviser_command(adviser));
    for (int i = 0; same && i < options->count; i++)
        same = string_equal(line->items[1 + i], options->items[i]);
    return same;
}

static void read_engine(struct codec *codec, struct desk *desk)
{
    struct words line = {0};
    bool is_named = code_line_if(codec, "engine", false);
    for (const char *word; is_named && code_more(codec, false) && (word = code_word(codec, NULL));)
        if (codec_require(codec, !line.count || (is_an_option(word) && line.count <= MAX_OPTIONS)))
            words_add(&line, word);
    /* One that is running already goes on. */
    if (!is_the_same(desk_adviser(desk), &line)) {
        struct adviser *adviser = NULL;
        if (line.count)
            adviser =
                adviser_new(desk->game->client, line.items[0],
                            &(struct words){.items = line.items + 1, .count = line.count - 1});
        use_adviser(desk, adviser);
    }
    words_free(&line);
}

void desk_describe_engine(struct codec *codec, struct desk *desk)
{
    if (codec_reads(codec)) {
        read_engine(codec, desk);
        return;
    }
    const struct adviser *adviser = desk_adviser(desk);
    if (!code_line_if(codec, "engine", adviser != NULL))
        return;
    code_word(codec, adviser_command(adviser));
    for (int i = 0; i < adviser_options(adviser)->count; i++)
        code_word(codec, adviser_options(adviser)->items[i]);
}

const struct command desk_engine_commands[] = {
    {"engine", "Choose the engine behind hints, analysis, reviews and the computer's moves",
     "engine kibitzer",
     PARAMETERS({"COMMAND",
                 "kibitzer, or another program's command line as one word; without it, says which",
                 .optional = true, .choices = "kibitzer"},
                {"--option", "a setting for the program", .shown = "NAME=VALUE", .repeats = true}),
     run_engine, EFFECT_SETTING, .slow = true},
    {0},
};
