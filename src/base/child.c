/* The child's output is read as any other source is, with a deadline as its task. */
#include "base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static int spawn(pid_t *id, char *const *arguments, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    /* In a group of its own, Ctrl-C reaches only us. */
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    int failure = posix_spawnp(id, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

bool child_start(struct child *child, char *const *arguments, const struct task *task,
                 struct error *error)
{
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    *child = (struct child){.waiting.parent = task, .name = label_printf("%.60s", arguments[0])};
    /* A socket, since writing to one can be told neither to raise a signal nor to wait. */
    bool connected = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input) == 0 &&
                     pipe2(output, O_CLOEXEC) == 0;
    int failure = connected ? spawn(&child->id, arguments, input[0], output[1]) : EMFILE;
    close(input[0]);
    close(output[1]);
    if (failure) {
        close(input[1]);
        close(output[0]);
        return fail(error, "cannot start %s: %s", child->name.text, strerror(failure));
    }
    child->input = input[1];
    child->output = source_from_descriptor(child->name.text, output[0], &child->waiting);
    return true;
}

void child_say(struct child *child, const char *format, ...)
{
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    text_add_char(&line, '\n');
    send(child->input, line.data, line.length, MSG_NOSIGNAL | MSG_DONTWAIT);
    text_free(&line);
}

void child_allow(struct child *child, double seconds)
{
    child->waiting.deadline = clock_now() + seconds;
}

char *child_line(struct child *child, struct error *error)
{
    char *line = source_line(child->output);
    child->is_silent = !line && !task_stopped(child->waiting.parent);
    if (child->is_silent)
        fail(error, "%s %s", child->name.text,
             task_stopped(&child->waiting) ? "did not answer in time" : "has ended");
    else if (!line)
        fail_interrupted(error);
    return line;
}

char *child_await(struct child *child, const char *word, struct error *error)
{
    for (char *line; (line = child_line(child, error));) {
        size_t length = strlen(word);
        if (string_starts_any_case(line, word) && (!line[length] || is_blank(line[length])))
            return line + length;
    }
    return NULL;
}

void child_end(struct child *child)
{
    enum { CHECKS = 16, MILLISECONDS_BETWEEN = 5 };
    if (!child->output)
        return;
    close(child->input);
    source_close(child->output);
    child->output = NULL;
    for (int i = 0; i < CHECKS; i++) {
        if (waitpid(child->id, NULL, WNOHANG))
            return;
        poll(NULL, 0, MILLISECONDS_BETWEEN);
    }
    kill(-child->id, SIGKILL);
    waitpid(child->id, NULL, 0);
}
