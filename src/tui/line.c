/* The plain prompt, for terminals that curses cannot drive and for screen readers. */
#include "shell/dispatch.h"
#include "tui/editing.h"
#include "tui/signals.h"
#include "tui/tui.h"

#include <readline/readline.h>
#include <stdlib.h>
#include <string.h>

static struct session *prompting;

static struct label prompt(void)
{
    return label_printf("%s> ", session_workspace(prompting)->tab->name);
}

static void accept_line(char *line)
{
    if (!line) {
        prompting->quit = true;
        fputc('\n', rl_outstream);
    } else if (strchr(line, '\n') && session_tab_for_text(prompting, line) >= 0) {
        dispatch_load(prompting, session_tab_for_text(prompting, line), line, "paste");
    } else {
        editing_remember(line);
        dispatch_line(prompting, line);
    }
    free(line);
    /* The next prompt means that the work is on the disk. */
    if (prompting->store)
        store_flush(prompting->store);
    rl_set_prompt(prompt().text);
    if (prompting->quit)
        rl_callback_handler_remove();
}

void line_run(struct session *session, const struct launch *launch)
{
    prompting = session;
    signals_install(&session->interrupt, false);
    launch_begin(session, launch);
    rl_outstream = session->to_terminal ? stdout : stderr;
    fputs("Type help for the commands, show for the position, or quit.\n", rl_outstream);
    editing_begin(session);
    rl_callback_handler_install(prompt().text, accept_line);
    while (!session->quit) {
        struct events events = signals_wait(-1);
        if (events.hang_up)
            break;
        session->interrupt.cancelled = false;
        if (events.suspend) {
            rl_cleanup_after_signal();
            signals_suspend();
            rl_reset_after_signal();
            rl_forced_update_display();
        }
        if (events.resize)
            rl_resize_terminal();
        if (events.interrupt) {
            fputc('\n', rl_outstream);
            editing_reset(prompt().text, accept_line);
        } else if (events.input) {
            rl_callback_read_char();
        }
    }
    editing_end();
}
