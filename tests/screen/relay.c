/* relay SEED COMMAND...: runs a program on a terminal of its own, and passes on what is typed
 * as a bad connection would: in order, but in random pieces, each up to 200 ms late. */
#include "base/random.h"

#include <pty.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { LONGEST_PIECE = 4, MOST_DELAY_MS = 200, MICROSECONDS_IN_MS = 1000 };

static bool pass_on(int from, int to, size_t most)
{
    char bytes[4096];
    ssize_t count = read(from, bytes, most < sizeof bytes ? most : sizeof bytes);
    return count > 0 && write(to, bytes, (size_t)count) == count;
}

static void pass_on_typing(int terminal, struct random *random)
{
    while (pass_on(STDIN_FILENO, terminal, 1 + random_next(random) % LONGEST_PIECE))
        usleep((useconds_t)(random_next(random) % MOST_DELAY_MS + 1) * MICROSECONDS_IN_MS);
}

int main(int count, char **arguments)
{
    struct termios modes;
    struct winsize size;
    int terminal;
    if (count < 3 || tcgetattr(STDIN_FILENO, &modes) || ioctl(STDIN_FILENO, TIOCGWINSZ, &size))
        return EXIT_FAILURE;
    if (!forkpty(&terminal, NULL, &modes, &size)) {
        execvp(arguments[2], arguments + 2);
        return EXIT_FAILURE;
    }
    cfmakeraw(&modes);
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    if (!fork()) {
        struct random random = random_from_seed(strtoull(arguments[1], NULL, 10));
        pass_on_typing(terminal, &random);
        return EXIT_SUCCESS;
    }
    while (pass_on(terminal, STDOUT_FILENO, SIZE_MAX))
        continue;
    return EXIT_SUCCESS;
}
