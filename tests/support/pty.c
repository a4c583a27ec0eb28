#include "support/pty.h"

#include "base/file.h"
#include "support/testing.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60 };

static void become_program(const char *terminal, const char *home, const char *argument)
{
    struct text program = {0};
    struct error error;
    text_printf(&program, "%s/kibitzer", getenv("BUILD_FOLDER"));
    setsid();
    int screen = open(terminal, O_RDWR);

    if (chdir(home) != 0 || dup2(screen, STDIN_FILENO) < 0 || dup2(screen, STDOUT_FILENO) < 0 ||
        dup2(open("errors", O_WRONLY | O_CREAT | O_APPEND, 0600), STDERR_FILENO) < 0 ||
        !folder_create(PTY_FOLDER, &error) || chdir(PTY_FOLDER) != 0)
        _exit(126);
    setenv("HOME", home, 1);
    setenv("XDG_STATE_HOME", home, 1);
    setenv("PATH", home, 1); /* with no programs for random typing to find */
    setenv("INPUTRC", "/dev/null", 1);
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1); /* Readline leaks when a key is aborted. */
    setenv("TERM", "xterm", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    execl(program.data, "kibitzer", "--threads", "2", argument, (char *)NULL);
    _exit(127);
}

static struct pty start(const char *home, const char *argument, int width)
{
    struct error error;
    struct pty pty = {.terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)};
    assert_true(pty.terminal >= 0 && grantpt(pty.terminal) == 0 && unlockpt(pty.terminal) == 0);
    assert_true(folder_create(home, &error));
    pty_resize(&pty, width, 24);
    const char *name = ptsname(pty.terminal);
    assert_true((pty.program = fork()) >= 0);
    if (!pty.program)
        become_program(name, home, argument);
    return pty;
}

/* Reads until the program has written `part`, and what it has written ends in `ending`. */
static void await_output(struct pty *pty, const char *part, const char *ending)
{
    struct text shown = {0};
    double deadline = clock_now() + PATIENCE_SECONDS;
    while (!strstr(text_string(&shown), part) ||
           !string_ends_any_case(text_string(&shown), ending)) {
        char block[4096];
        ssize_t count = read(pty->terminal, block, sizeof block);
        if (count > 0)
            text_add_bytes(&shown, block, (size_t)count);
        else
            usleep(500);
        assert_true(clock_now() < deadline);
    }
    assert_lacks(shown.data, "was not opened");
    text_free(&shown);
}

struct pty pty_start(const char *home, const char *argument)
{
    struct pty pty = start(home, argument, 80);
    await_output(&pty, "Results", "");
    return pty;
}

void pty_await_prompt(struct pty *pty)
{
    await_output(pty, "\n", "> ");
}

struct pty pty_start_line(const char *home)
{
    struct pty pty = start(home, "--line", 200);
    pty_await_prompt(&pty);
    return pty;
}

void pty_type(struct pty *pty, const char *bytes)
{
    double deadline = clock_now() + PATIENCE_SECONDS;
    while (*bytes && !pty->ended) {
        ssize_t count = write(pty->terminal, bytes, strlen(bytes));
        bytes += count > 0 ? count : 0;
        if (*bytes)
            pty_drain(pty, 0.01);
        assert_true(clock_now() < deadline);
    }
}

void pty_resize(struct pty *pty, int width, int height)
{
    struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    assert_int_equal(ioctl(pty->terminal, TIOCSWINSZ, &size), 0);
}

bool pty_drain(struct pty *pty, double seconds)
{
    for (double until = clock_now() + seconds; !pty->ended && clock_now() < until;) {
        char block[1 << 14];
        struct pollfd waiting = {.fd = pty->terminal, .events = POLLIN};
        if (poll(&waiting, 1, 1) > 0 && read(pty->terminal, block, sizeof block) <= 0)
            usleep(1000);
        pty->ended = waitpid(pty->program, &pty->status, WNOHANG) > 0;
    }
    return !pty->ended;
}

void pty_end(struct pty *pty, int signal_number)
{
    if (signal_number && !pty->ended)
        kill(pty->program, signal_number);
    if (signal_number)
        pty_drain(pty, PATIENCE_SECONDS);
    close(pty->terminal);
    pty->terminal = -1;
    if (pty_drain(pty, PATIENCE_SECONDS))
        kill(pty->program, SIGKILL);
    assert_true(pty->ended);
}
