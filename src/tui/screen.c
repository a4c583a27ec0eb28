/* The full-screen loop: sleep, take every key that is waiting, draw once. */
#include "base/names.h"
#include "shell/dispatch.h"
#include "shell/frame.h"
#include "tui/prompt.h"
#include "tui/sequences.h"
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
    int cursor = -1;
    if (input_is_in_paste())
        canvas_text(&last_row, 1, 0, ROLE_NOTICE,
                    "A paste is arriving; if it has stalled, Ctrl-C drops it.");
    else
        cursor = prompt_draw(&last_row);
    terminal_paint(shown, cursor);
}

static void take_paste(struct session *session, const struct terminal_input *input)
{
    const char *text = text_string(&input->pasted);
    const char *line_end = strchr(text, '\n');
    bool many_lines = line_end && *skip_blanks(line_end);
    bool may_be_document = (many_lines || !prompt_is_open()) && !question_wants_prose(session);
    int tab = may_be_document ? session_tab_for_text(session, text) : -1;
    if (input->overflowed) {
        session_warn(session, "the paste is past the limit of 16 MB; load it from a file");
    } else if (tab >= 0) {
        if (string_starts_any_case(prompt_line(), "load"))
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
    const char *with_alt = string_starts_any_case(name, "Alt-") ? name + strlen("Alt-") : NULL;
    bool in_both_modes = string_starts_any_case(name, "Pg") || string_equal(name, "F1") ||
                         string_equal(name, "Ctrl-Q");
    bool is_for_prompt =
        prompt_is_open() && !in_both_modes &&
        !(with_alt && session->question.is_open && choice_index("b|f|d|Backspace", with_alt) < 0);
    if (string_equal(name, "Ctrl-L")) {
        terminal_repaint_all();
    } else if (with_alt && is_digit(*with_alt)) {
        dispatch_tab_key(session, with_alt);
    } else if (is_for_prompt) {
        prompt_key(input);
    } else if (with_alt) { /* Over a slow link, Esc and the next key come as one. */
        if (session->question.is_open)
            prompt_close();
        else
            dispatch_key(session, "Esc");
        dispatch_key(session, with_alt);
    } else if (*name) {
        dispatch_key(session, name);
    }
}

static void take_mouse(struct session *session, const struct canvas *shown,
                       const struct terminal_input *input)
{
    const char *command = canvas_action_at(shown, input->x, input->y);
    if (input->kind == INPUT_WHEEL)
        dispatch_wheel(session, input->y, input->is_upward);
    else if (command)
        dispatch_click(session, command);
}

/* Keys that were typed ahead of a job come first, once it is known what they are for. */
static struct terminal_input next_input(struct session *session)
{
    struct label name;
    return dispatch_take_key_to_retype(session, &name) ? key_named(name.text) : input_read();
}

/* Returns whether it stopped with input still waiting. */
static bool take_input(struct session *session, const struct canvas *shown)
{
    double until = clock_now() + seconds_between_draws;
    while (!session->quit && clock_now() < until) {
        struct terminal_input input = next_input(session);
        if (input.kind == INPUT_NONE)
            return false;
        if (input.kind == INPUT_KEY)
            take_key(session, &input);
        else if (input.kind == INPUT_PASTE)
            take_paste(session, &input);
        else if (input.kind != INPUT_IGNORED)
            take_mouse(session, shown, &input);
        text_free(&input.pasted);
        /* Such as the computer's reply, which must come before the user's next move. */
        if (input.kind != INPUT_IGNORED)
            dispatch_run_due(session);
        prompt_follow_session();
    }
    return true;
}

static double sooner(double seconds, double other)
{
    return seconds < 0 || (other >= 0 && other < seconds) ? other : seconds;
}

static void take_signals(struct session *session, const struct events *events)
{
    if (events->interrupt)
        input_abandon();
    if (events->interrupt && session->waiting.count)
        session_tell(session, "What was typed ahead has been dropped.");
    if (events->interrupt && !dispatch_interrupt(session)) {
        if (session->question.is_open)
            prompt_close();
        else if (prompt_is_open())
            prompt_clear();
        else
            dispatch_key(session, "Ctrl-C");
    }
    if (events->suspend) {
        input_end();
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
    struct error error;
    if (!signals_install(&session->interrupt, true))
        return false;
    if (!terminal_open(&error)) {
        session_warn(session, "%s, so this is a plain prompt and not the full screen",
                     error.message);
        return false;
    }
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
        prompt_follow_session();
        more |= dispatch_has_key_to_retype(session);
        if (session->quit)
            break;
        draw(session, &shown);
        struct events events = signals_wait(more ? 0 : sooner(seconds, input_patience()));
        if (events.hang_up)
            break;
        take_signals(session, &events);
        more = take_input(session, &shown);
    }
    canvas_free(&shown);
    /* What the jobs have done is on its way to disk before the terminal can block. */
    dispatch_finish(session);
    prompt_end();
    input_end();
    terminal_close();
    if (*session->refusal.message) { /* It was told on a screen that has now gone. */
        results_free(session->results);
        session->results = NULL;
        dispatch_refuse(session, &session->refusal);
    }
    return true;
}
