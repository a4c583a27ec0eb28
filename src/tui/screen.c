/* The full-screen loop: sleep, take every key that is waiting, draw once. */
#include "shell/dispatch.h"
#include "shell/frame.h"
#include "tui/prompt.h"
#include "tui/signals.h"
#include "tui/terminal.h"
#include "tui/tui.h"

#include <stdlib.h>
#include <string.h>

/* A long run of keys still gets to see the screen, and Ctrl-C, this often. */
static const double seconds_between_draws = 0.05;

static void draw(struct session *session, struct canvas *shown)
{
    canvas_free(shown);
    *shown = terminal_canvas();
    frame_draw(session, shown, prompt_is_open());
    struct canvas last_row = canvas_part(shown, 0, shown->height - 1, shown->width, 1);
    int cursor = prompt_draw(&last_row);
    terminal_paint(shown, cursor);
}

static void open_requested_prompt(struct session *session)
{
    if (popup_is_open(&session->popup) && prompt_is_open())
        prompt_close();
    if (session->prompt_text)
        prompt_open(session->prompt_text);
    free(session->prompt_text);
    session->prompt_text = NULL;
}

static void take_paste(struct session *session, const struct terminal_input *input)
{
    const char *text = text_string(&input->pasted);
    const char *line_end = strchr(text, '\n');
    bool many_lines = line_end && *skip_blanks(line_end);
    int tab = many_lines || !prompt_is_open() ? session_tab_for_text(session, text) : -1;
    if (input->overflowed) {
        session_warn(session, "the paste is past the limit of 16 MB; load it from a file");
    } else if (tab >= 0) {
        if (string_starts(prompt_line(), "load"))
            prompt_clear();
        prompt_close();
        dispatch_load(session, tab, text, "paste");
    } else {
        prompt_insert(text);
    }
}

static void take_key(struct session *session, const struct terminal_input *input)
{
    const char *name = input->name.text;
    bool in_both_modes = string_starts(name, "Pg") || string_equal(name, "F1");
    if (string_equal(name, "Ctrl-L")) {
        terminal_repaint_all();
    } else if (string_starts(name, "Alt-") && is_digit(name[4])) {
        dispatch_line(session, label_printf("tab %s", name + 4).text);
    } else if (prompt_is_open() && !in_both_modes) {
        prompt_key(input);
    } else if (string_starts(name,
                             "Alt-")) { /* Over a slow link, Esc and the next key come as one. */
        dispatch_key(session, "Esc");
        dispatch_key(session, name + 4);
    } else if (*name) {
        dispatch_key(session, name);
    }
}

static void take_mouse(struct session *session, const struct canvas *shown,
                       const struct terminal_input *input)
{
    const char *command = canvas_action_at(shown, input->x, input->y);
    const char *scrolled = popup_is_open(&session->popup) ? "popup" : "results";
    if (input->kind == INPUT_WHEEL)
        dispatch_line(session, label_printf("%s %s", scrolled, input->y < 0 ? "up" : "down").text);
    else if (command)
        dispatch_click(session, command);
}

/* Returns whether it stopped with input still waiting. */
static bool take_input(struct session *session, const struct canvas *shown)
{
    double until = clock_now() + seconds_between_draws;
    while (!session->quit && clock_now() < until) {
        struct terminal_input input = input_read();
        if (input.kind == INPUT_NONE)
            return false;
        if (input.kind == INPUT_KEY)
            take_key(session, &input);
        else if (input.kind == INPUT_PASTE)
            take_paste(session, &input);
        else if (input.kind != INPUT_IGNORED)
            take_mouse(session, shown, &input);
        text_free(&input.pasted);
        open_requested_prompt(session);
    }
    return true;
}

static void take_signals(struct session *session, const struct events *events)
{
    if (events->interrupt && !dispatch_interrupt(session)) {
        if (prompt_is_open())
            prompt_clear();
        else
            dispatch_key(session, "Ctrl-C");
    }
    if (events->suspend) {
        terminal_leave();
        signals_suspend();
        terminal_return();
    }
    if (events->resize)
        terminal_fit();
}

bool screen_run(struct session *session, const struct launch *launch)
{
    /* First, so that curses leaves the signals alone. */
    if (!signals_install(&session->interrupt, true) || !terminal_open())
        return false;
    input_begin();
    session->results = results_new();
    session->wake = signals_wake;
    session->watch = NULL;
    session->pane = (struct pane){.width = 80, .small_rows = 3, .large_rows = 19};
    launch_begin(session, launch);
    prompt_begin(session);

    struct canvas shown = {0};
    for (bool more = false; !session->quit;) {
        double seconds = dispatch_poll(session);
        open_requested_prompt(session);
        if (session->quit)
            break;
        draw(session, &shown);
        struct events events = signals_wait(more ? 0 : seconds);
        if (events.hang_up)
            break;
        take_signals(session, &events);
        more = take_input(session, &shown);
    }
    canvas_free(&shown);
    /* What the jobs have done is on its way to disk before the terminal can block. */
    dispatch_finish(session);
    prompt_end();
    terminal_close();
    return true;
}
