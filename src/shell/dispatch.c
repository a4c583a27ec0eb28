/*
 * A tab does one change at a time. Input for a busy tab waits in a queue, in order, while other
 * tabs and the shell's own keys go on at once.
 */
#include "shell/dispatch.h"

#include "base/alloc.h"
#include "shell/background.h"
#include "shell/builtins.h"
#include "shell/job.h"
#include "shell/keys.h"

#include <stdlib.h>
#include <string.h>

/* Most jobs end within this, and then the screen never shows them as running. */
static const double seconds_to_linger = 0.04;
static const double seconds_between_progress = 0.1;

static bool is_changing(const struct session *session, const struct workspace *workspace)
{
    for (int i = 0; i < session->job_count; i++)
        if (session->jobs[i]->workspace == workspace && job_holds_tab(session->jobs[i]))
            return true;
    return false;
}

/* A tab that is writing a file, or -1. */
static int saving_tab(const struct session *session)
{
    for (int i = 0; i < session->job_count; i++)
        if (session->jobs[i]->command->effect == EFFECT_FILE)
            return (int)(session->jobs[i]->workspace - session->workspaces);
    return -1;
}

/* Before a tab acts, it takes up what other copies of the program have done to it. */
static void catch_up(struct session *session, struct workspace *workspace)
{
    if (workspace->state && !is_changing(session, workspace))
        keeper_take_up(session, workspace);
}

static bool is_busy(const struct session *session, int tab)
{
    return session->job_count == MAX_JOBS || is_changing(session, &session->workspaces[tab]);
}

static bool run_line(struct session *session, int tab, const char *line, bool first_in_turn);

/* A colon opens the command line, or with more after it a question. */
static bool run_or_type(struct session *session, int tab, const char *line, bool first_in_turn)
{
    if (*line != ':')
        return run_line(session, tab, line, first_in_turn);
    if (line[1])
        question_ask(session, line + 1);
    else
        session->wants_command_line = true;
    return true;
}

static bool follow_up(struct session *session)
{
    char *line = session->follow_up;
    session->follow_up = NULL;
    bool succeeded = !line || run_or_type(session, session->current, line, true);
    free(line);
    return succeeded;
}

/* False if the job failed, or is still running and has taken the rest of its line with it. */
static bool launch(struct session *session, struct job *job, const char *rest)
{
    if (job->command && command_needs_state(job->command))
        catch_up(session, job->workspace);
    if (!session->results || !job->command || !job->command->slow || !job_start(job)) {
        job_run(job);
    } else if (!job_wait(job, seconds_to_linger)) {
        job->rest = alloc_string(rest);
        session->jobs[session->job_count++] = job;
        return false;
    }
    return job_finish(job) && follow_up(session);
}

/* A command that has to wait joins the queue with the rest of its line. */
static bool run_line(struct session *session, int tab, const char *line, bool first_in_turn)
{
    while (*(line = skip_blanks(line)) && !session->quit) {
        const char *start = line;
        struct words words = {0};
        struct error error;
        int shown = session->current;
        bool scanned = words_scan(&line, &words, &error);
        size_t length = (size_t)(line - start) - (line[-1] == ';' || line[-1] == '\n');
        struct label echo = label_printf("%.*s", (int)length, start);
        struct job *job = scanned ? job_prepare(session, tab, &words, echo.text)
                                  : job_refused(session, echo.text, &error);
        words_free(&words);
        tab = (int)(job->workspace - session->workspaces);
        job->is_answer =
            session->question.running && string_equal(start, session->question.running);
        bool awaits_save = job->command && command_quits(job->command) && saving_tab(session) >= 0;
        bool awaits_tab =
            job->command && command_needs_state(job->command) &&
            (is_busy(session, tab) || (!first_in_turn && waiting_has(&session->waiting, tab)));
        if (awaits_save || awaits_tab) {
            if (awaits_save)
                tab = saving_tab(session);
            job_free(job);
            waiting_add(&session->waiting, first_in_turn ? 0 : session->waiting.count, tab, false,
                        start);
            return true;
        }
        if (!launch(session, job, line))
            return false;
        if (session->current != shown) {
            tab = session->current;
            catch_up(session, session_workspace(session));
        }
    }
    return true;
}

bool dispatch_line(struct session *session, const char *line)
{
    return run_line(session, session->current, line, false);
}

bool dispatch_words(struct session *session, struct words *words)
{
    return launch(session, job_prepare(session, session->current, words, ""), "");
}

bool dispatch_opening(struct session *session, struct words *words)
{
    struct job *job = job_prepare(session, session->current, words, "");
    job->is_opening = true;
    return launch(session, job, "");
}

void dispatch_refuse(struct session *session, const struct error *error)
{
    job_finish(job_refused(session, "", error));
}

bool dispatch_load(struct session *session, int tab, const char *what, const char *echo)
{
    session_go_to(session, tab, session->workspaces[tab].page);
    if (is_busy(session, tab) || waiting_has(&session->waiting, tab)) {
        struct text line = {0};
        text_add(&line, "load -- ");
        words_quote(&line, what);
        waiting_add(&session->waiting, session->waiting.count, tab, false, line.data);
        text_free(&line);
        return true;
    }
    struct words words = {0};
    words_add(&words, "load");
    words_add(&words, "--");
    words_add(&words, what);
    return launch(session, job_prepare(session, tab, &words, echo), "");
}

static void run_binding(struct session *session, int tab, const struct binding *binding,
                        const char *key)
{
    if (!binding)
        return;
    struct text line = {0};
    keys_command(binding, key, &line);
    /* A key meant for the view brings the view back. */
    if (!keys_is_for_shell(binding))
        session->pane.enlarged = false;
    if (!string_starts_any_case(line.data, "popup "))
        popup_close(&session->popup);
    run_or_type(session, tab, line.data, true);
    if (binding_types(binding))
        session->question.began_by_typing = true;
    text_free(&line);
}

static void run_key(struct session *session, int tab, const char *key)
{
    run_binding(session, tab, keys_find(session, &session->workspaces[tab], key), key);
}

/* Whether it is a key that opens a question or the command line. */
static bool starts_typing(struct session *session, const struct input *input)
{
    const struct binding *binding =
        input->is_key ? keys_find(session, &session->workspaces[input->tab], input->text) : NULL;
    return binding && *binding->command == ':';
}

static bool will_type(struct session *session)
{
    for (int i = 0; i < session->waiting.count; i++)
        if (session->waiting.items[i].tab == session->current &&
            starts_typing(session, &session->waiting.items[i]))
            return true;
    return false;
}

/* Whether a question will have opened by the time that a key typed now has its turn. */
static bool may_be_answer(struct session *session, const char *key)
{
    static const double seconds_to_be_refused = 1;
    if (will_type(session))
        return true;
    for (int i = 0; i < session->job_count && is_letter(*key) && !key[1]; i++)
        if (session->jobs[i]->is_answer &&
            clock_now() < session->jobs[i]->started + seconds_to_be_refused)
            return true;
    return false;
}

void dispatch_key(struct session *session, const char *key)
{
    int tab = session->current;
    catch_up(session, session_workspace(session)); /* What a key means depends on the state. */
    const struct binding *binding = keys_find(session, session_workspace(session), key);
    bool behind = waiting_has(&session->waiting, tab);
    bool at_once = binding && keys_is_for_shell(binding) &&
                   !(behind && string_equal(binding->command, "quit")) &&
                   !may_be_answer(session, key);
    if (!at_once && (behind || is_busy(session, tab)))
        waiting_add(&session->waiting, session->waiting.count, tab, true, key);
    else
        run_key(session, tab, key);
}

void dispatch_tab_key(struct session *session, const char *number)
{
    struct label line = label_printf("tab %s", number);
    if (session->question.is_open)
        question_close(&session->question);
    if (will_type(session))
        waiting_add(&session->waiting, session->waiting.count, session->current, false, line.text);
    else
        dispatch_line(session, line.text);
}

/* Where letters start answers, one that is entered alone does what it does on other pages. */
static const struct binding *meaning_of_lone_letter(struct session *session, const char *answer)
{
    struct workspace *workspace = &session->workspaces[session->question.tab];
    const struct binding *typing =
        is_letter(*answer) && !answer[1] ? keys_find(session, workspace, answer) : NULL;
    bool starts_this = typing && binding_types(typing) &&
                       string_starts_any_case(typing->command + 1, session->question.command);
    return starts_this ? keys_find_besides_typing(session, workspace, answer) : NULL;
}

void dispatch_answer(struct session *session, const char *answer)
{
    struct question *question = &session->question;
    int tab = question->tab;
    const struct binding *binding = meaning_of_lone_letter(session, answer);
    if (binding || !question_take_answer(session, answer)) {
        question_close(question);
        run_binding(session, tab, binding, answer);
        return;
    }
    char *line = alloc_string(question->running);
    run_line(session, tab, line, true);
    free(line);
}

static bool answers_question(const struct session *session, const struct input *input)
{
    return input->is_key && session->question.is_open && input->tab == session->question.tab;
}

static int first_key_to_retype(const struct session *session)
{
    for (int at = 0; at < session->waiting.count; at++)
        if (session->waiting.items[at].tab == TYPED_AGAIN ||
            answers_question(session, &session->waiting.items[at]))
            return at;
    return -1;
}

bool dispatch_has_key_to_retype(const struct session *session)
{
    return first_key_to_retype(session) >= 0;
}

bool dispatch_take_key_to_retype(struct session *session, struct label *name)
{
    if (!dispatch_has_key_to_retype(session))
        return false;
    char *text = waiting_take(&session->waiting, first_key_to_retype(session)).text;
    *name = label_printf("%s", text);
    free(text);
    return true;
}

void dispatch_wheel(struct session *session, int y, bool is_upward)
{
    bool is_on_page = y < session->pane.top && session->scrolling.last;
    const char *scrolled = "results";
    if (popup_is_open(&session->popup))
        scrolled = "popup";
    else if (is_on_page)
        scrolled = "scroll";
    dispatch_line(session, label_printf("%s %s", scrolled, is_upward ? "up" : "down").text);
}

void dispatch_click(struct session *session, const char *command)
{
    if (session->question.is_open)
        question_close(&session->question);
    if (popup_is_open(&session->popup) && !string_starts_any_case(command, "popup "))
        popup_close(&session->popup);
    else
        run_or_type(session, session->current, command, false);
}

static void collect_jobs(struct session *session, double seconds)
{
    for (int i = session->job_count - 1; i >= 0; i--) {
        struct job *job = session->jobs[i];
        /* A change that is under way would overwrite what this merges. */
        if ((job->command->merge && is_changing(session, job->workspace)) ||
            !job_wait(job, seconds))
            continue;
        for (int k = i + 1; k < session->job_count; k++)
            session->jobs[k - 1] = session->jobs[k];
        session->job_count--;
        char *rest = job->rest;
        int tab = (int)(job->workspace - session->workspaces);
        job->rest = NULL;
        if (job_finish(job) && *rest)
            waiting_add(&session->waiting, 0, tab, false, rest);
        catch_up(session, &session->workspaces[tab]);
        free(rest);
    }
}

/* Runs the page's animation if a frame is due, and returns the seconds until the next. */
static double animate(struct session *session)
{
    struct workspace *workspace = session_workspace(session);
    const struct tab *tab = workspace->tab;
    double seconds;
    const char *command =
        tab->animation && !is_busy(session, session->current)
            ? tab->animation(session_state(session, workspace), workspace->page, &seconds)
            : NULL;
    if (!command)
        return -1;
    if (clock_now() >= session->next_frame || command != session->last_frame) {
        session->last_frame = command;
        session->next_frame = clock_now() + seconds;
        run_line(session, session->current, command, true);
    }
    double left = session->next_frame - clock_now();
    return left > 0 ? left : 0;
}

/* Returns whether the tab is then free for more. */
static bool do_what_is_owed(struct session *session, int tab)
{
    const struct workspace *workspace = &session->workspaces[tab];
    if (is_busy(session, tab))
        return false;
    const char *command =
        workspace->state && workspace->tab->owed ? workspace->tab->owed(workspace->state) : NULL;
    if (command)
        run_line(session, tab, command, true);
    return !is_busy(session, tab);
}

/* Typing is done on the tab that is showing, so on another it waits for the user's return. */
static bool is_held(struct session *session, const struct input *input)
{
    return answers_question(session, input) ||
           (input->tab != session->current && starts_typing(session, input));
}

/* The first input that can have its turn, or -1. */
static int next_to_run(struct session *session)
{
    unsigned held_tabs = 0;
    for (int at = 0; at < session->waiting.count; at++) {
        int tab = session->waiting.items[at].tab;
        if (tab == TYPED_AGAIN)
            break;
        if (held_tabs >> tab & 1)
            continue;
        if (!is_held(session, &session->waiting.items[at]) && do_what_is_owed(session, tab))
            return at;
        held_tabs |= 1U << tab;
    }
    return -1;
}

/* What was typed behind a refused answer is no correction of it, and counted on its success. */
static void drop_behind_refusal(struct session *session)
{
    const struct question *question = &session->question;
    if (!question->is_new || !question->was_refused ||
        !waiting_has(&session->waiting, question->tab))
        return;
    struct text dropped = {0};
    waiting_list(&session->waiting, question->tab, &dropped);
    session_tell(session, "Typed after it, and dropped: %s", text_string(&dropped));
    text_free(&dropped);
    waiting_drop(&session->waiting, question->tab);
}

static void run_waiting(struct session *session)
{
    drop_behind_refusal(session);
    for (int at; !session->quit && (at = next_to_run(session)) >= 0;) {
        struct input input = waiting_take(&session->waiting, at);
        bool was_showing = input.tab == session->current;
        if (input.is_key)
            run_key(session, input.tab, input.text);
        else
            run_line(session, input.tab, input.text, true);
        free(input.text);
        drop_behind_refusal(session);
        /* Keys behind one that has opened the command line or another tab are meant for that. */
        if (was_showing && (session->wants_command_line || input.tab != session->current))
            waiting_retype(&session->waiting, input.tab);
        if (input.tab == session->current)
            animate(session);
    }
    if (!session->quit)
        do_what_is_owed(session, session->current);
}

void dispatch_run_due(struct session *session)
{
    run_waiting(session);
    animate(session);
}

/* A long answer is shown from its top, which would hide what comes after it. Whoever has enlarged
 * the results is reading them, and keeps the place. */
static void show_newest_results(struct pane *pane)
{
    if (pane->enlarged && !pane->by_itself)
        return;
    pane->scroll = 0;
    pane->shows_latest_from_top = false;
}

static void tell_news(struct session *session)
{
    for (int i = 0; i < session->tab_count; i++) {
        const struct workspace *workspace = &session->workspaces[i];
        struct text lines = {0};
        if (workspace->state && workspace->tab->news)
            workspace->tab->news(workspace->state, session->wake, &lines);
        text_trim_end(&lines);
        if (lines.length) {
            session_tell(session, "%s", lines.data);
            show_newest_results(&session->pane);
        }
        text_free(&lines);
    }
}

double dispatch_poll(struct session *session)
{
    collect_jobs(session, 0);
    run_waiting(session);
    tell_news(session);
    double seconds = animate(session);
    if (!is_changing(session, session_workspace(session)))
        background_start(session);
    if (session->job_count && (seconds < 0 || seconds > seconds_between_progress))
        return seconds_between_progress;
    return seconds;
}

bool dispatch_interrupt(struct session *session)
{
    for (int i = 0; i < session->job_count; i++)
        task_cancel(&session->jobs[i]->task);
    waiting_clear(&session->waiting);
    return session->job_count > 0;
}

void dispatch_finish(struct session *session)
{
    while (dispatch_interrupt(session))
        collect_jobs(session, 1);
}
