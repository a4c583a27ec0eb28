/* The ends of another program's life. */
#include "tab/board/program.h"

#include "base/alloc.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

static const double seconds_to_quit = 3;
/* For one that has been interrupted or is overdue, and so may not be listening. */
static const double seconds_to_quit_in_haste = 0.3;

bool program_read_command(const char *line, struct words *arguments, struct error *error)
{
    if (!words_scan(&line, arguments, error))
        return false;
    if (*line)
        return fail_usage(error, "no shell runs the program, so give just one command");
    if (!arguments->count)
        return fail_usage(error, "the program's command line is empty");
    arguments->items = alloc_grow(arguments->items, (size_t)arguments->count, sizeof(char *));
    arguments->items[arguments->count] = NULL;
    return true;
}

bool program_fail_greeting(const struct client *client, const struct child *child,
                           struct error *error)
{
    struct error cause = *error;
    if (child->is_silent && !task_stopped(&child->waiting))
        fail(error, "%.200s before it spoke %s; run its command line in a shell to see why",
             cause.message, client->protocol);
    else if (child->is_silent)
        fail(error, "%.200s; give the command line that makes it speak %s, as in '%s'",
             cause.message, client->protocol, client->example);
    return false;
}

/* It is left for child_end to collect. */
static bool has_ended(const struct child *child)
{
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)child->id, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid;
}

void program_quit(struct child *child)
{
    enum { MILLISECONDS_BETWEEN_CHECKS = 2 };
    struct error ignored;
    if (!child->output)
        return;
    bool is_listening = source_check(child->output, &ignored);
    double deadline = clock_now() + (is_listening ? seconds_to_quit : seconds_to_quit_in_haste);
    child_say(child, "quit");
    shutdown(child->input, SHUT_WR);
    while (!has_ended(child) && clock_now() < deadline)
        poll(NULL, 0, MILLISECONDS_BETWEEN_CHECKS);
    child_end(child);
}
