/*
 * The label, the hint and the quoting of the answer all come from the declaration of the parameter
 * that the command still lacks.
 */
#include "shell/parts/question.h"

#include "base/alloc.h"
#include "base/file.h"
#include "shell/builtins.h"
#include "shell/session.h"

#include <stdlib.h>
#include <string.h>

/* What a question's command still lacks. */
struct wanted {
    const struct command *command;
    const struct parameter *parameter; /* NULL if only options are left */
    bool is_one_value;
};

static struct wanted find_wanted(const struct session *session)
{
    struct words words = {0};
    struct error ignored;
    struct wanted wanted = {0};
    const char *line = session->question.command;
    words_scan(&line, &words, &ignored);
    wanted.command =
        tab_command_find(session->workspaces[session->question.tab].tab, words.items[0]);
    if (!wanted.command)
        wanted.command = command_find(shell_commands, words.items[0]);
    const struct parameter *option =
        option_find(wanted.command->parameters, words.items[words.count - 1]);
    int given = 0;
    for (int i = 1; i < words.count; i++)
        given += !word_is_option(words.items[i]);
    words_free(&words);
    if (option && option->type != VALUE_FLAG)
        return (struct wanted){
            .command = wanted.command, .parameter = option, .is_one_value = true};

    for (const struct parameter *each = wanted.command->parameters; each && each->name; each++) {
        if (parameter_is_option(each) || given-- > 0)
            continue;
        wanted.is_one_value = !wanted.parameter && !each->repeats;
        if (!wanted.parameter)
            wanted.parameter = each;
    }
    return wanted;
}

void question_close(struct question *question)
{
    free(question->command);
    free(question->answer);
    free(question->running);
    *question = (struct question){0};
}

void question_ask(struct session *session, const char *request)
{
    size_t length = strcspn(request, ANSWER_STARTS);
    question_close(&session->question);
    popup_close(&session->popup);
    session->question =
        (struct question){.command = alloc_substring(request, length),
                          .answer = alloc_string(request + length + (request[length] != '\0')),
                          .tab = session->current,
                          .is_open = true,
                          .is_new = true};
}

bool question_wants_prose(const struct session *session)
{
    const struct parameter *parameter =
        session->question.is_open ? find_wanted(session).parameter : NULL;
    return parameter && parameter->is_prose;
}

static bool is_one_command(const char *text)
{
    struct words words = {0};
    struct error ignored;
    bool is_whole = words_scan(&text, &words, &ignored) && !*text &&
                    !(words.count && string_equal(words.items[0], "#"));
    words_free(&words);
    return is_whole;
}

/* An answer needs no quotes, though it may have them, and options too. */
static bool is_one_word(struct wanted wanted, const char *answer)
{
    bool has_options =
        word_is_option(answer) || strstr(answer, " --") ||
        (wanted.parameter && wanted.parameter->type == VALUE_FILE && strstr(answer, " -"));
    bool is_quoted = strchr("'\"", *answer) || strchr(answer, '\\');
    if (wanted.parameter && wanted.parameter->type == VALUE_FILE && file_exists(answer))
        return true;
    return !is_one_command(answer) || (wanted.is_one_value && !has_options && !is_quoted);
}

/* The command is echoed, and a phrase reads better in quotes than with a backslash at each blank.
 */
static void quote_answer(struct text *line, const char *answer)
{
    bool is_phrase = strchr(answer, ' ');
    if (is_phrase && !strchr(answer, '\''))
        text_printf(line, "'%s'", answer);
    else if (is_phrase && !strpbrk(answer, "\"\\"))
        text_printf(line, "\"%s\"", answer);
    else
        words_quote(line, answer);
}

bool question_take_answer(struct session *session, const char *answer)
{
    struct question *question = &session->question;
    struct wanted wanted = find_wanted(session);
    bool is_prose = question_wants_prose(session);
    char *copy = alloc_string(answer);
    const char *trimmed = string_trim(copy);
    struct text line = {0};
    text_add(&line, question->command);
    if (is_prose)
        text_add(&line, "-- ");
    if (is_prose || (*trimmed && is_one_word(wanted, trimmed)))
        quote_answer(&line, trimmed);
    else
        text_add(&line, trimmed);
    bool is_given =
        *trimmed || is_prose ||
        (!question->began_by_typing && (!wanted.parameter || wanted.parameter->optional));

    free(question->answer);
    free(question->running);
    question->answer = alloc_string(answer);
    question->running = text_take(&line);
    question->is_open = false;
    free(copy);
    return is_given;
}

void question_settle(struct session *session, bool is_refused)
{
    struct question *question = &session->question;
    if (!is_refused || question->tab != session->current) {
        question_close(question);
        return;
    }
    free(question->running);
    question->running = NULL;
    question->is_open = question->is_new = question->was_refused = true;
}

struct label question_label(const struct session *session)
{
    struct wanted wanted = find_wanted(session);
    const char *name = wanted.is_one_value ? wanted.parameter->name : "";
    struct label label = label_printf("%s", name + strspn(name, "-"));
    if (strstr(name, "FILE"))
        label = label_printf("file to %s", wanted.command->name);
    else if (!*name || choice_index("TEXT|NAME|WHERE|EXPR|SEATS|CONTROL", name) >= 0)
        label = label_printf("%s", wanted.command->name);
    string_lower(label.text);
    *label.text = to_upper(*label.text);
    return label;
}

/* Without its clauses about standard input and output, which are for scripts. */
static void add_help(struct text *out, const char *help)
{
    char *copy = alloc_string(help);
    char *rest = copy;
    for (const char *clause; (clause = string_split(&rest, ';'));) {
        clause = skip_blanks(clause);
        if (string_starts_any_case(clause, "- "))
            continue;
        text_separate(out, "; ");
        text_add(out, clause);
    }
    free(copy);
}

/* The piece of work that an empty answer would save, or NO_WORK. */
static int work_to_save(const struct session *session)
{
    const struct workspace *workspace = &session->workspaces[session->question.tab];
    bool is_saving = string_equal(session->question.command, "save ") && workspace->tab->saved_work;
    return is_saving ? workspace->tab->saved_work(workspace->page) : NO_WORK;
}

static void explain_saving(const struct origin *origin, const char *help, struct text *out)
{
    const struct file_link *link = origin_latest_link(origin);
    if (link)
        text_printf(out, "Enter alone saves to %s; or name another file",
                    file_base_name(link->path));
    else
        text_printf(out, "%.*s", (int)strcspn(help, ";"), help);
}

void question_explain(const struct session *session, struct text *out)
{
    struct wanted wanted = find_wanted(session);
    const char *example = wanted.command->example;
    size_t given = strlen(session->question.command);
    int work = work_to_save(session);
    if (work != NO_WORK) {
        explain_saving(&session->workspaces[session->question.tab].origins.of[work],
                       wanted.parameter->help, out);
        return;
    }
    if (wanted.is_one_value)
        add_help(out, wanted.parameter->help);
    for (const struct parameter *each = wanted.parameter;
         !wanted.is_one_value && each && each->name; each++)
        if (!parameter_is_option(each))
            text_printf(out, "%s%s", out->length ? " " : "",
                        each->type == VALUE_CHOICE ? each->choices : each->name);
    if (!wanted.parameter)
        text_add(out, "any options");
    if (strncmp(example, session->question.command, given) == 0 && !strstr(example, " - ") &&
        !string_equal(example + given, "-"))
        text_printf(out, "; as in %s", example + given);
}
