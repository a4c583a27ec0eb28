#include "shell/job.h"

#include "base/alloc.h"
#include "base/names.h"
#include "base/numbers.h"
#include "shell/background.h"
#include "shell/builtins.h"

#include <stdlib.h>

static bool write_answer(void *context, enum output_kind kind, const char *text)
{
    struct job *job = context;
    struct session *session = job->session;
    if (job->output.stream && kind < OUTPUT_WARNING)
        return fputs(text, job->output.stream) != EOF;
    if (!session->results)
        return session->sink.write(session->sink.context, kind, text);
    if (!job->echoed)
        job->first_result = results_count(session->results);
    const char *echo = job->call.echo.text;
    results_add(session->results, job->echoed || !*echo ? NULL : echo, kind, text);
    job->echoed = true;
    return true;
}

static struct job *job_new(struct session *session, int tab, const char *echo)
{
    struct job *job = alloc_zeroed(1, sizeof *job);
    job->session = session;
    job->workspace = &session->workspaces[tab];
    job->echo = label_printf("%s", echo);
    job->task.parent = &session->interrupt;
    job->report = (struct report){
        .ascii = session->options.ascii, .sink = {write_answer, job}, .task = &job->task};
    job->call = (struct call){.options = session->options,
                              .report = &job->report,
                              .task = &job->task,
                              .error = &job->error,
                              .change = job->echo,
                              .echo = job->echo,
                              .session = session};
    pthread_mutex_init(&job->lock, NULL);
    condition_init(&job->changed);
    return job;
}

struct job *job_refused(struct session *session, const char *echo, const struct error *error)
{
    struct job *job = job_new(session, session->current, echo);
    job->error = *error;
    return job;
}

static bool refuse_unknown(const struct job *job, const char *verb, struct error *error)
{
    const struct session *session = job->session;
    const struct command *command;
    struct suggestion near = {.typed = verb};
    for (int i = 0; (command = tab_command_at(job->workspace->tab, i)); i++)
        suggestion_offer(&near, command->name);
    for (command = shell_commands; command->name; command++)
        suggestion_offer(&near, command->name);
    for (int i = 0; i < session->tab_count; i++) {
        const struct tab *tab = session->workspaces[i].tab;
        suggestion_offer(&near, tab->name);
        if (tab_command_find(tab, verb))
            return fail_usage(error, "%s has no command '%s'; did you mean %s %s?",
                              job->workspace->tab->name, verb, tab->name, verb);
    }
    if (word_is_option(verb))
        return fail_usage(error, "there is no option %.40s here; --help lists them", verb);
    return fail_usage(error, "there is no command '%.40s'%s", verb,
                      *near.best.text ? suggestion_phrase(&near).text : "; help lists them");
}

/* --help and --version stand for commands. */
static void expand_requests(const struct options *options, struct words *words, const char *tab)
{
    if (!options->help && !options->version)
        return;
    struct words asked = {0};
    words_add(&asked, options->help ? "help" : "version");
    if (options->help && (words->count || tab))
        words_add(&asked, words->count ? words->items[0] : tab);
    words_free(words);
    *words = asked;
}

static bool parse(struct job *job, struct words *words)
{
    struct session *session = job->session;
    struct options *options = &job->call.options;
    if (!options_take(options, words, &job->error))
        return false;
    int named = words->count ? session_tab_find(session, words->items[0]) : -1;
    if (named >= 0) {
        job->workspace = &session->workspaces[named];
        session_go_to(session, named, job->workspace->page);
        words_remove(words, 0, 1);
    }
    expand_requests(options, words, named >= 0 ? job->workspace->tab->name : NULL);
    if (!words->count)
        return true;
    const struct tab *tab = job->workspace->tab;
    const char *verb = words->items[0];
    const struct command *command = tab_command_find(tab, verb);
    command = command ? command : command_find(shell_commands, verb);
    if (command)
        words_remove(words, 0, 1);
    else if (tab->implied_command && tab->implied_command(verb))
        command = tab_command_find(tab, tab->implied_command(verb));
    else
        return refuse_unknown(job, verb, &job->error);
    job->call.command = command;
    if (!arguments_parse(command, words, &job->call.arguments, &job->error))
        return false;
    if (options->shards != session->options.shards && !command->bulk)
        return fail_usage(&job->error, "%s does not take --shard", command->name);
    job->command = command;
    return true;
}

struct job *job_prepare(struct session *session, int tab, struct words *words, const char *echo)
{
    struct job *job = job_new(session, tab, echo);
    job->succeeded = parse(job, words);
    words_free(words);
    return job;
}

bool job_changes_state(const struct job *job)
{
    return job->command && job->command->effect != EFFECT_NONE &&
           job->command->effect != EFFECT_SHELL;
}

/* The part of starting that reads the session, and so belongs to its thread. */
static void set_up(struct job *job)
{
    struct session *session = job->session;
    struct call *call = &job->call;
    bool to_file = *call->options.output;
    job->started = clock_now();
    job->report.format = call->options.format;
    job->report.ascii = call->options.ascii;
    call->tab = job->workspace->tab;
    if (job->command->page && session->results && !to_file &&
        job->workspace == session_workspace(session)) {
        session_go_to(session, session->current, tab_page_find(call->tab, job->command->page));
        session->pane.enlarged = false;
    }
    call->page = job->first_page = job->workspace->page;
    call->on_screen = session->results && !to_file;
    call->to_terminal = (session->results || session->to_terminal) && !to_file;
    if (job->command->effect == EFFECT_SHELL)
        return;
    background_stop(session);
    call->session = NULL;
    call->state = call->tab->copy(session_state(session, job->workspace));
    for (int i = 0; i < session->job_count; i++)
        call->options.threads =
            max_int(1, call->options.threads - session->jobs[i]->call.options.threads);
}

static bool reads_its_output(const struct call *call)
{
    for (int i = 0; i < call->arguments.count; i++)
        if (call->arguments.items[i].parameter->type == VALUE_FILE &&
            file_same(string_equal(call->arguments.items[i].text, "-")
                          ? "/dev/stdin"
                          : call->arguments.items[i].text,
                      call->options.output))
            return true;
    return false;
}

/* An answer with records missing must not become all that is left of the file it was read from. */
static const char *why_incomplete(const struct job *job)
{
    if (job->report.problems)
        return "some records were refused";
    if (job->report.broken || !reads_its_output(&job->call))
        return NULL;
    if (task_stopped(&job->task))
        return "the command was interrupted";
    return job->call.options.shards > 1 ? "a shard is only part of it" : NULL;
}

static void *handle(void *argument)
{
    struct job *job = argument;
    const char *path = job->call.options.output;
    job->succeeded =
        (!*path || file_begin(&job->output, path, &job->error)) && job->command->run(&job->call);
    if (job->succeeded && job->output.temporary && file_exists(path) && why_incomplete(job))
        job->succeeded =
            fail(&job->error, "%s is left as it was, since %s", path, why_incomplete(job));
    if (job->output.stream && (job->succeeded || job->report.broken))
        job->succeeded = file_commit(&job->output, &job->error);
    file_abandon(&job->output);

    void (*wake)(void) = job->session->wake;
    pthread_mutex_lock(&job->lock);
    job->ended = true;
    pthread_cond_signal(&job->changed);
    pthread_mutex_unlock(&job->lock);
    if (wake && job->command->slow)
        wake();
    return NULL;
}

void job_run(struct job *job)
{
    if (!job->command)
        return;
    if (!job->call.tab)
        set_up(job);
    void (*watch)(struct task *) = job->command->slow ? job->session->watch : NULL;
    if (watch)
        watch(&job->task);
    handle(job);
    if (watch)
        watch(NULL);
}

bool job_start(struct job *job)
{
    set_up(job);
    return thread_start(&job->thread, handle, job);
}

bool job_wait(struct job *job, double seconds)
{
    double deadline = clock_now() + seconds;
    pthread_mutex_lock(&job->lock);
    while (!job->ended && seconds > 0 && condition_wait_until(&job->changed, &job->lock, deadline))
        continue;
    bool ended = job->ended;
    pthread_mutex_unlock(&job->lock);
    if (ended)
        pthread_join(job->thread, NULL);
    return ended;
}

/* Each checkpoint was labelled with the change that led to it, and undo wants the one that left. */
static void record_undo(struct job *job)
{
    struct workspace *workspace = job->workspace;
    struct snapshots *steps = &job->call.checkpoints;
    void *before = workspace->state;
    for (int i = 0; i < steps->count; i++) {
        snapshots_push(&workspace->undo, workspace->tab,
                       (struct snapshot){before, steps->items[i].change});
        before = steps->items[i].state;
    }
    steps->count = 0;
    snapshots_push(&workspace->undo, workspace->tab, (struct snapshot){before, job->call.change});
    snapshots_clear(&workspace->redo, workspace->tab);
}

static void keep_state(struct job *job)
{
    struct workspace *workspace = job->workspace;
    background_stop(job->session);
    if (job->command->effect == EFFECT_CHANGE && !job->call.unchanged)
        record_undo(job);
    else
        workspace->tab->destroy(workspace->state);
    workspace->state = job->call.state;
    job->call.state = NULL;
    if (job->command->effect != EFFECT_CURSOR)
        session_save(job->session, workspace);
    if (job->call.page != job->first_page && workspace == session_workspace(job->session))
        session_go_to(job->session, job->session->current, job->call.page);
}

static void merge_state(struct job *job)
{
    background_stop(job->session);
    job->command->merge(job->workspace->state, job->call.state);
    session_save(job->session, job->workspace);
}

/* An answer too long for the pane opens it, at the answer's first row. */
static void show_answer(const struct job *job)
{
    struct pane *pane = &job->session->pane;
    int rows = results_rows(job->session->results, job->first_result, max_int(pane->width, 1));
    bool opens = rows > pane->small_rows && (!job_changes_state(job) || job->report.problems > 1);
    if (!pane->enlarged || pane->by_itself)
        pane->enlarged = pane->by_itself = opens;
    if (opens && pane->by_itself)
        pane->first = job->first_result;
    rows = results_rows(job->session->results, job->first_result, max_int(pane->large_width, 1));
    pane->scroll = opens ? max_int(0, rows - pane->large_rows) : 0;
}

bool job_finish(struct job *job)
{
    struct session *session = job->session;
    bool succeeded = job->succeeded && !job->report.broken;
    bool interrupted = session->interrupt.cancelled || (job->task.cancelled && !job->report.broken);
    if (job->succeeded && job_changes_state(job))
        keep_state(job);
    else if (job->succeeded && job->command && job->command->merge)
        merge_state(job);
    /* The sink has had its say about its own failure. */
    bool silent = job->report.broken && !*job->call.options.output;
    job->report.broken = false;
    if (!job->succeeded && !silent)
        report_problem(&job->report, job->error.message);
    if (job->echoed)
        show_answer(job);

    if (interrupted)
        session->status = ERROR_INTERRUPTED;
    else if (!succeeded || job->report.problems)
        session->status = !job->succeeded && !silent ? (int)job->error.kind : ERROR_INPUT;
    job_free(job);
    return succeeded && !interrupted;
}

void job_free(struct job *job)
{
    if (job->call.state)
        job->call.tab->destroy(job->call.state);
    snapshots_clear(&job->call.checkpoints, job->call.tab);
    arguments_free(&job->call.arguments);
    report_free(&job->report);
    pthread_cond_destroy(&job->changed);
    free(job->rest);
    free(job);
}
