/*
 * The thread that asks reads the program's lines, while a second one minds the time. That one tells
 * the program to stop when the time is up or the user has lost interest, and breaks off the reading
 * if it does not. After any failure the program is ended, since its state is then unknown.
 */
#include "tab/board/adviser.h"

#include "base/alloc.h"
#include "base/threads.h"
#include "tab/board/program.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

static const double seconds_to_start = 20;
/* Beyond the time that it was given. */
static const double seconds_of_grace = 10;
/* From being interrupted. The screen waits for this. */
static const double seconds_to_stop = 1;
/* Live analysis stays out of the gaps between the positions of a review. */
static const double seconds_of_quiet = 0.3;
enum { MILLISECONDS_BETWEEN_CHECKS = 4 };

struct adviser {
    const struct client *client;
    char *command;
    struct words options;
    atomic_int pressing;       /* inquiries that do not give way, waiting or under way */
    _Atomic double pressed_at; /* when the last of those ended */
    pthread_mutex_t lock;      /* over the link */
    struct link link;
};

/* The second thread. */
struct minder {
    struct adviser *adviser;
    const struct inquiry *inquiry;
    double due;
    atomic_bool is_done, has_interrupted;
    pthread_t thread;
};

struct adviser *adviser_new(const struct client *client, const char *command,
                            const struct words *options)
{
    struct adviser *adviser = alloc_zeroed(1, sizeof *adviser);
    adviser->client = client;
    adviser->command = alloc_string(command);
    for (int i = 0; i < options->count; i++)
        words_add(&adviser->options, options->items[i]);
    pthread_mutex_init(&adviser->lock, NULL);
    return adviser;
}

static void hang_up(struct link *link)
{
    program_quit(&link->child);
    free(link->memory);
    link->memory = NULL;
}

void adviser_free(struct adviser *adviser)
{
    if (!adviser)
        return;
    hang_up(&adviser->link);
    pthread_mutex_destroy(&adviser->lock);
    words_free(&adviser->options);
    free(adviser->command);
    free(adviser);
}

const char *adviser_command(const struct adviser *adviser)
{
    return adviser->command;
}

const struct words *adviser_options(const struct adviser *adviser)
{
    return &adviser->options;
}

struct label adviser_short_name(const struct adviser *adviser)
{
    struct words arguments = {0};
    struct error ignored;
    struct label name = {""};
    if (program_read_command(adviser->command, &arguments, &ignored)) {
        const char *slash = strrchr(arguments.items[0], '/');
        name = label_printf("%s", slash ? slash + 1 : arguments.items[0]);
    }
    words_free(&arguments);
    return name;
}

static bool is_unwanted(const struct adviser *adviser, const struct inquiry *inquiry)
{
    return task_stopped(inquiry->task) || (inquiry->gives_way && adviser->pressing);
}

static void *mind_the_time(void *argument)
{
    struct minder *minder = argument;
    struct link *link = &minder->adviser->link;
    double unwanted_since = 0;
    for (bool has_told = false; !minder->is_done; poll(NULL, 0, MILLISECONDS_BETWEEN_CHECKS)) {
        double now = clock_now();
        const char *stop_line = link->stop_line;
        if (unwanted_since <= 0 && is_unwanted(minder->adviser, minder->inquiry)) {
            unwanted_since = now;
            minder->has_interrupted = true;
        }
        bool is_time = unwanted_since > 0 || (now >= minder->due && link->has_answer);
        if (is_time && stop_line && !has_told) {
            child_say(&link->child, "%s", stop_line);
            has_told = true;
        }
        /* One that cannot be told to stop is hardly worth waiting for. */
        double patience = has_told ? seconds_to_stop : seconds_to_stop / 5;
        if (unwanted_since > 0 && now > unwanted_since + patience)
            task_cancel(&link->child.waiting);
    }
    return NULL;
}

static bool start(struct adviser *adviser, const struct task *task, struct error *error)
{
    struct link *link = &adviser->link;
    struct words arguments = {0};
    if (link->child.output)
        return true;
    bool started = program_read_command(adviser->command, &arguments, error) &&
                   child_start(&link->child, arguments.items, task, error);
    words_free(&arguments);
    if (!started)
        return false;
    link->memory = alloc_zeroed(1, adviser->client->memory_size);
    link->name = link->child.name;
    child_allow(&link->child, seconds_to_start);
    started = adviser->client->introduce(link, &adviser->options, error);
    link->child.waiting.parent = NULL; /* The program outlives the task. */
    if (!started) {
        program_fail_greeting(adviser->client, &link->child, error);
        hang_up(link);
    }
    return started;
}

static bool ask(struct adviser *adviser, const struct inquiry *inquiry, struct thought *thought,
                struct error *error)
{
    struct link *link = &adviser->link;
    double started = clock_now();
    struct minder minder = {
        .adviser = adviser, .inquiry = inquiry, .due = started + inquiry->turn.seconds};
    link->stop_line = NULL;
    link->has_answer = false;
    child_allow(&link->child, inquiry->turn.seconds + seconds_of_grace);
    if (!thread_start(&minder.thread, mind_the_time, &minder))
        return fail(error, "cannot start a thread to time %s", link->child.name.text);
    *thought = (struct thought){0};
    bool answered =
        adviser->client->advise(link, &inquiry->turn, inquiry->variations, thought, error);
    minder.is_done = true;
    pthread_join(minder.thread, NULL);
    /* A search that cannot be stopped cannot be lengthened either, so it counts as instant. */
    thought->seconds = link->stop_line ? clock_now() - started : 0;
    if (!answered || link->child.waiting.cancelled)
        hang_up(link);
    if (minder.has_interrupted && (!answered || inquiry->gives_way))
        return fail_interrupted(error);
    return answered;
}

/* False if the task is stopped first. */
static bool take_turn(struct adviser *adviser, const struct inquiry *inquiry, struct error *error)
{
    adviser->pressing += !inquiry->gives_way;
    for (;; poll(NULL, 0, MILLISECONDS_BETWEEN_CHECKS)) {
        bool is_quiet = !adviser->pressing && clock_now() > adviser->pressed_at + seconds_of_quiet;
        if ((is_quiet || !inquiry->gives_way) && pthread_mutex_trylock(&adviser->lock) == 0)
            return true;
        if (task_stopped(inquiry->task))
            break;
    }
    adviser->pressing -= !inquiry->gives_way;
    return fail_interrupted(error);
}

static void end_turn(struct adviser *adviser, const struct inquiry *inquiry)
{
    if (!inquiry->gives_way) {
        adviser->pressed_at = clock_now();
        adviser->pressing--;
    }
    pthread_mutex_unlock(&adviser->lock);
}

bool adviser_start(struct adviser *adviser, const struct task *task, struct label *name,
                   struct error *error)
{
    struct inquiry inquiry = {.task = task};
    if (!take_turn(adviser, &inquiry, error))
        return false;
    bool started = start(adviser, task, error);
    *name = adviser->link.name;
    end_turn(adviser, &inquiry);
    return started;
}

bool adviser_think(struct adviser *adviser, const struct inquiry *inquiry, struct thought *thought,
                   struct error *error)
{
    if (!take_turn(adviser, inquiry, error))
        return false;
    bool answered = start(adviser, inquiry->task, error) && ask(adviser, inquiry, thought, error);
    end_turn(adviser, inquiry);
    return answered;
}
