#include "support/user.h"

#include "base/utf8.h"
#include "shell/background.h"
#include "shell/dispatch.h"
#include "shell/frame.h"
#include "support/invent.h"
#include "tab/tabs.h"
#include "upgrade/upgrade.h"

#include <locale.h>
#include <stdio.h>
#include <unistd.h>

static struct session sessions[2];
static bool are_open[2];
static struct session *session = sessions;
static struct text answered;
static struct text typed; /* the answer to a question, so far */
static struct canvas shown;

static bool keep_answer(void *context, enum output_kind kind, const char *text)
{
    (void)context;
    (void)kind;
    text_add(&answered, text);
    return true;
}

void user_become(int copy)
{
    session = &sessions[copy];
}

void user_leave(void)
{
    if (are_open[session - sessions])
        session_close(session);
    are_open[session - sessions] = false;
}

void user_flush(void)
{
    store_flush(session->store);
}

struct session *user_script(void)
{
    user_leave();
    setlocale(LC_CTYPE, "C.UTF-8");
    struct options options = {.threads = 2, .seeded = true, .seed = 1};
    session_init(session, all_tabs, &options);
    session->sink.write = keep_answer;
    session->upgrade = upgrade_state_folder;
    are_open[session - sessions] = true;
    return session;
}

struct session *user_screen(const char *folder)
{
    user_script();
    session->results = results_new();
    if (folder) {
        setenv("XDG_STATE_HOME", folder, 1);
        session_use_store(session);
    }
    user_look(80, 24);
    return session;
}

__attribute__((format(printf, 2, 0))) static const char *run(int status, const char *format,
                                                             va_list arguments)
{
    struct text line = {0};
    text_vprintf(&line, format, arguments);
    text_truncate(&answered, 0);
    session->status = 0;
    dispatch_line(session, line.data);
    if (status >= 0 && session->status != status)
        fprintf(stderr, "'%s' answered:\n%s", line.data, text_string(&answered));
    text_free(&line);
    if (status >= 0)
        assert_int_equal(session->status, status);
    return text_string(&answered);
}

const char *user_run(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *answer = run(0, format, arguments);
    va_end(arguments);
    return answer;
}

const char *user_fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *answer = run(status, format, arguments);
    va_end(arguments);
    return answer;
}

void user_try_invented(const struct tab *tab, struct random *random)
{
    static const double seconds_allowed = 0.05;
    struct text line = {0};
    for (const struct command *command = NULL; !command || command->effect < EFFECT_SETTING;) {
        text_truncate(&line, 0);
        invent_command(tab, random, &line);
        char *rest = line.data + strlen(tab->name);
        struct label verb = label_printf("%.*s", (int)strcspn(rest + 1, " \n"), rest + 1);
        command = strchr(line.data, '/') ? NULL : tab_command_find(tab, verb.text);
    }
    session->interrupt.deadline = clock_now() + seconds_allowed;
    dispatch_line(session, line.data);
    session->interrupt.deadline = 0;
    text_free(&line);
}

/* Stands in for the line editor. */
static void press(const char *name)
{
    struct question *question = &session->question;
    if (question->is_new) {
        text_truncate(&typed, 0);
        text_add(&typed, question->answer);
        question->is_new = false;
    }
    if (!question->is_open)
        dispatch_key(session, name);
    else if (string_equal(name, "Enter"))
        dispatch_answer(session, text_string(&typed));
    else if (string_equal(name, "Esc"))
        question_close(question);
    else if (string_equal(name, "Backspace"))
        text_truncate(&typed, typed.length - (typed.length > 0));
    else
        text_add(&typed, string_equal(name, "Space") ? " " : name);
    while (session->question.running && dispatch_poll(session) >= 0 && session->job_count)
        usleep(1000);
}

const char *user_look(int width, int height)
{
    for (struct label waiting;; usleep(1000)) {
        bool is_working = dispatch_poll(session) >= 0 && session->job_count;
        if (dispatch_take_key_to_retype(session, &waiting))
            press(waiting.text);
        else if (!is_working)
            break;
    }
    background_stop(session);
    struct workspace *workspace = session_workspace(session);
    const void *state = session_state(session, workspace);
    while (workspace->tab->background &&
           workspace->tab->background(state, workspace->page, &session->options, NULL))
        continue;
    canvas_free(&shown);
    shown = canvas_new(width, height);
    frame_draw(session, &shown, false);
    text_truncate(&answered, 0);
    canvas_to_text(&shown, &answered);
    return text_string(&answered);
}

const char *user_keys(const char *names)
{
    char *copy = alloc_string(names);
    char *rest = copy;
    for (const char *name; (name = string_word(&rest));)
        press(name);
    free(copy);
    return user_look(80, 24);
}

const char *user_type(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    run(-1, format, arguments);
    va_end(arguments);
    return user_look(80, 24);
}

const char *user_paste(const char *text)
{
    int tab = session_tab_for_text(session, text);
    assert_true(tab >= 0);
    dispatch_load(session, tab, text, "paste");
    return user_look(80, 24);
}

const char *user_click(const char *text)
{
    const char *screen = user_look(80, 24);
    assert_contains(screen, text);
    int x = 0;
    int y = 0;
    for (const char *place = strstr(screen, text); screen < place;) {
        bool ends_row = utf8_next(&screen) == '\n';
        x = ends_row ? 0 : x + 1;
        y += ends_row;
    }
    const char *command = canvas_action_at(&shown, x, y);
    assert_non_null(command);
    dispatch_click(session, label_printf("%s", command).text);
    return user_look(80, 24);
}

double json_number(const char *json, const char *key)
{
    struct label start = label_printf("\"%s\":", key);
    assert_contains(json, start.text);
    return strtod(strstr(json, start.text) + strlen(start.text), NULL);
}
