/*
 * One readline buffer serves both the command line and a question. While a question has it, the
 * half-typed command is set aside.
 */
#include "tui/prompt.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "shell/dispatch.h"
#include "tui/editing.h"
#include "tui/sequences.h"

#include <readline/readline.h>
#include <stdlib.h>
#include <string.h>

/* Readline's hooks take no context. */
static struct {
    struct session *session;
    bool open;
    bool listing;    /* the results pane was opened to show completions */
    char *set_aside; /* the half-typed command line, while a question has the row */
    struct label queue;
    size_t queue_at;
    char *accepted;
    int scroll;
    FILE *nowhere;
} prompt;

static int has_queued(void)
{
    return prompt.queue.text[prompt.queue_at] != '\0';
}

static int next_queued(FILE *stream)
{
    (void)stream;
    /* A command that wants a further key than was typed gets the one that aborts it. */
    return has_queued() ? (unsigned char)prompt.queue.text[prompt.queue_at++] : CTRL('G');
}

static void do_nothing(void)
{
}

static void prepare_nothing(int meta)
{
    (void)meta;
}

static void accept_line(char *line)
{
    prompt.open = line && *skip_blanks(line) && !prompt.set_aside;
    free(prompt.accepted);
    prompt.accepted = line;
}

static void list_matches(char **matches, int count, int longest)
{
    struct pane *pane = &prompt.session->pane;
    struct text lines = {0};
    /* Files are listed without the folder that they share. */
    int skipped = (int)(file_base_name(matches[0]) - matches[0]);
    int width = max_int(longest - skipped, 1) + 2;
    int columns = max_int((pane->width - 1) / width, 1);
    for (int i = 0; i < count; i++) {
        const char *match = matches[i + 1] + min_int(skipped, (int)strlen(matches[i + 1]));
        bool ends_row = i % columns == columns - 1 || i == count - 1;
        text_add(&lines, match);
        text_repeat(&lines, ends_row ? "\n" : " ",
                    ends_row ? 1 : max_int(width - utf8_width(match), 1));
    }
    long first = results_count(prompt.session->results);
    results_add(prompt.session->results, session_place(prompt.session), NULL, OUTPUT_LAYOUT,
                text_string(&lines));
    text_free(&lines);
    int rows = (count + columns - 1) / columns;
    if (rows > pane->small_rows && !pane->enlarged)
        prompt.listing = pane->enlarged = pane->by_itself = true;
    if (prompt.listing)
        pane->first = first;
    pane->scroll = max_int(rows - pane->large_rows, 0);
    pane->latest_rows = 0;
}

/* Only where the user's inputrc has not said otherwise. */
static void bind_editing_keys(void)
{
    static const char *const keymaps[] = {"emacs", "vi-insert", "vi-command"};
    for (int i = 0; i < 3; i++) {
        Keymap keymap = rl_get_keymap_by_name(keymaps[i]);
        rl_bind_keyseq_if_unbound_in_map("\033[3~", rl_delete, keymap);
        rl_bind_keyseq_if_unbound_in_map("\033[1;5D", rl_backward_word, keymap);
        rl_bind_keyseq_if_unbound_in_map("\033[1;5C", rl_forward_word, keymap);
    }
}

void prompt_begin(struct session *session)
{
    prompt.session = session;
    prompt.nowhere = fopen("/dev/null", "we");
    editing_begin(session);
    rl_outstream = prompt.nowhere;
    rl_prep_term_function = prepare_nothing;
    rl_deprep_term_function = do_nothing;
    rl_redisplay_function = do_nothing;
    rl_getc_function = next_queued;
    rl_input_available_hook = has_queued;
    rl_completion_display_matches_hook = list_matches;
    rl_variable_bind("show-all-if-ambiguous", "on");
    rl_callback_handler_install("", accept_line);
    rl_variable_bind("bell-style", "none");
    bind_editing_keys();
}

void prompt_end(void)
{
    editing_end();
    free(prompt.set_aside);
    prompt.set_aside = NULL;
    if (prompt.nowhere)
        fclose(prompt.nowhere);
    rl_outstream = stdout;
}

bool prompt_is_open(void)
{
    return prompt.open;
}

void prompt_clear(void)
{
    editing_reset("", accept_line);
}

static bool keymap_is(const char *name)
{
    return rl_get_keymap() == rl_get_keymap_by_name(name);
}

static void open_line(void)
{
    prompt.open = true;
    if (keymap_is("vi-command"))
        rl_vi_append_eol(1, 'A');
}

static void replace_line(const char *text)
{
    prompt_clear();
    rl_insert_text(text);
}

static void close_listing(void)
{
    if (prompt.listing)
        prompt.session->pane.enlarged = false;
    prompt.listing = false;
}

/* A command line that the user has worked on is kept for their return. */
void prompt_close(void)
{
    if (prompt.session->question.is_open)
        question_close(&prompt.session->question);
    if (prompt.set_aside)
        replace_line(prompt.set_aside);
    free(prompt.set_aside);
    prompt.set_aside = NULL;
    prompt.open = false;
    close_listing();
}

void prompt_follow_session(void)
{
    struct session *session = prompt.session;
    struct question *question = &session->question;
    bool has_lost_question = prompt.set_aside && !question->is_open;
    if (has_lost_question || (popup_is_open(&session->popup) && prompt.open))
        prompt_close();
    if (session->wants_command_line)
        open_line();
    session->wants_command_line = false;
    if (!question->is_open || !question->is_new)
        return;
    question->is_new = false;
    if (!prompt.set_aside)
        prompt.set_aside = alloc_string(rl_line_buffer);
    replace_line(question->answer);
    open_line();
}

const char *prompt_line(void)
{
    return rl_line_buffer;
}

void prompt_insert(const char *text)
{
    struct text line = {0};
    struct text shown = {0};
    for (text = text + strspn(text, "\n"); *text; text++) {
        if (*text != '\n')
            text_add_char(&line, *text);
        else if (text[1] && text[1] != '\n' && *skip_blanks(text))
            text_add(&line, question_wants_prose(prompt.session) ? " " : "; ");
    }
    utf8_add_shown(&shown, text_string(&line), !utf8_locale());
    /* A line that was left with Esc is out of sight, so the paste must not be joined to it. */
    if (!prompt.open && rl_end) {
        editing_remember(rl_line_buffer);
        prompt_clear();
    }
    open_line();
    rl_insert_text(text_string(&shown));
    text_free(&line);
    text_free(&shown);
}

static void feed(const char *bytes)
{
    prompt.queue = label_printf("%s", bytes);
    prompt.queue_at = 0;
    while (has_queued())
        rl_callback_read_char();
}

/* Readline would type the tail of a sequence that it does not know. */
static bool is_unbound_sequence(const char *bytes)
{
    if (bytes[0] != ESCAPE || (bytes[1] != '[' && bytes[1] != 'O'))
        return false;
    Keymap keymap = rl_get_keymap();
    for (; bytes[1]; bytes++) {
        const KEYMAP_ENTRY *entry = &keymap[(unsigned char)*bytes];
        if (entry->type != ISKMAP)
            return true;
        memcpy(&keymap, &entry->function, sizeof entry->function);
    }
    return !keymap[(unsigned char)*bytes].function;
}

/* A lone Esc never reaches readline, which would wait for ever for the rest of a Meta key. */
static void escape(void)
{
    if (RL_ISSTATE(RL_STATE_ISEARCH))
        feed("\n");
    else if (RL_ISSTATE(RL_STATE_NSEARCH | RL_STATE_NUMERICARG | RL_STATE_MULTIKEY |
                        RL_STATE_VIMOTION))
        feed("\007");
    else if (keymap_is("vi-insert") && !prompt.set_aside)
        rl_vi_movement_mode(1, ESCAPE);
    else
        prompt_close();
}

/* `line` is NULL until it has been entered. A question that a letter began ends with that letter.
 */
static void follow_answer(const char *line)
{
    if (line)
        dispatch_answer(prompt.session, line);
    else if (!prompt.open || (!rl_end && prompt.session->question.began_by_typing))
        prompt_close();
}

/* The command line stays open after a command, but hands that know vi start each with a colon. */
static bool is_second_colon(const struct terminal_input *input)
{
    return string_equal(input->name.text, ":") && !rl_end && !prompt.set_aside &&
           !RL_ISSTATE(RL_STATE_ISEARCH | RL_STATE_NSEARCH);
}

/* A colon is no correction of a move or a card. */
static bool gives_up_answer(const struct terminal_input *input)
{
    const struct question *question = &prompt.session->question;
    return string_equal(input->name.text, ":") && question->is_open && question->was_refused &&
           question->began_by_typing && string_equal(rl_line_buffer, question->answer);
}

void prompt_key(const struct terminal_input *input)
{
    if (gives_up_answer(input)) {
        prompt_close();
        open_line();
        return;
    }
    if (string_equal(input->name.text, "Esc"))
        escape();
    else if (!is_second_colon(input) && !is_unbound_sequence(input->bytes.text))
        feed(input->bytes.text);
    char *line = prompt.accepted;
    prompt.accepted = NULL;
    if (line || !prompt.open)
        close_listing();
    if (prompt.set_aside) {
        follow_answer(line);
    } else if (line) {
        editing_remember(line);
        prompt_clear();
        dispatch_line(prompt.session, line);
    }
    free(line);
}

/* Control characters take two cells, as ^A. */
static void add_visible(struct text *out, const char *start, const char *end)
{
    for (; start < end; start++) {
        if ((unsigned char)*start < ' ' || *start == 127)
            text_printf(out, "^%c", *start ^ '@');
        else
            text_add_char(out, *start);
    }
}

static const char *vi_mode(void)
{
    if (keymap_is("vi-insert"))
        return "(ins) ";
    return keymap_is("vi-command") ? "(cmd) " : "";
}

/* Shows the end of what has been typed ahead, if anything has. */
static void draw_closed(struct canvas *row)
{
    struct text waiting = {0};
    waiting_list(&prompt.session->waiting, prompt.session->current, &waiting);
    int x = canvas_text(row, 1, 0, ROLE_DIM, waiting.length ? "Waiting: " : ": command line");
    struct canvas rest = canvas_part(row, x, 0, row->width - x - 1, 1);
    int hidden = max_int(utf8_width(text_string(&waiting)) - rest.width, 0);
    canvas_text(&rest, -hidden, 0, ROLE_PLAIN, text_string(&waiting));
    if (hidden)
        canvas_text(&rest, 0, 0, ROLE_DIM, "<");
    canvas_action(row, 0, 0, row->width, ":");
    text_free(&waiting);
}

int prompt_draw(struct canvas *row)
{
    if (!prompt.open) {
        draw_closed(row);
        return -1;
    }
    struct text line = {0};
    const char *message = rl_display_prompt ? rl_display_prompt : "";
    if (*message)
        text_add(&line, message);
    else if (prompt.set_aside)
        text_printf(&line, " %s: ", question_label(prompt.session).text);
    else
        text_printf(&line, "%s%s> ", vi_mode(), session_workspace(prompt.session)->tab->name);
    add_visible(&line, rl_line_buffer, rl_line_buffer + rl_point);
    int cursor = utf8_width(line.data);
    add_visible(&line, rl_line_buffer + rl_point, rl_line_buffer + rl_end);

    int room = max_int(row->width - 1, 1);
    if (cursor < room)
        prompt.scroll = 0;
    else if (cursor - prompt.scroll > room || cursor - prompt.scroll < room / 8)
        prompt.scroll = cursor - room * 2 / 3;
    canvas_text(row, -prompt.scroll, 0, ROLE_PLAIN, line.data);
    if (prompt.scroll)
        canvas_text(row, 0, 0, ROLE_DIM, "<");
    text_free(&line);
    return cursor - prompt.scroll;
}
