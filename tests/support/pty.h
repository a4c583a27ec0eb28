/* The built program on a pseudo-terminal, with a scratch folder for its home. */
#ifndef KIBITZER_TESTS_SUPPORT_PTY_H
#define KIBITZER_TESTS_SUPPORT_PTY_H

#include <stdbool.h>
#include <sys/types.h>

/* Where in its home it runs: deep enough for random typing to stay inside. */
#define PTY_FOLDER "a/b/c/d"

struct pty {
    pid_t program;
    int terminal;
    int status; /* as from waitpid, once it has ended */
    bool ended;
};

/* Returns once the screen is up. Its state is in HOME/kibitzer, and its errors in HOME/errors. */
struct pty pty_start(const char *home, const char *argument);
/* The same with the plain prompt, which comes back once a line has been run. */
struct pty pty_start_line(const char *home);
void pty_await_prompt(struct pty *pty);
void pty_type(struct pty *pty, const char *bytes);
void pty_resize(struct pty *pty, int width, int height);
/* Reads and drops what the program writes, for this long. False once it has ended. */
bool pty_drain(struct pty *pty, double seconds);
/* Sends the signal, or with 0 hangs up, and waits for the program to end. */
void pty_end(struct pty *pty, int signal_number);

#endif
