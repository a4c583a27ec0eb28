/*
 * From the top: the tabs, the pages, the page itself, the results, and the hints. The results take
 * what rows the page leaves, or a corner beside a board that needs them all.
 */
#include "shell/frame.h"

#include "base/numbers.h"
#include "base/utf8.h"
#include "shell/builtins.h"
#include "shell/job.h"
#include "shell/keys.h"

#include <string.h>

/* The rows that are always there: tabs, pages, the results' title, hints and the command line. */
enum { FIXED_ROWS = 5, LEAST_RESULT_ROWS = 3, BAR_WIDTH = 20 };
/* The more pages a tab has, the closer their names stand, to leave room for its status. */
enum { MOST_SPACED_PAGES = 6, MOST_UNCROWDED_PAGES = 8 };
enum { MOST_EXTRA_RESULT_ROWS = 3, CORNER_ROWS = 7, NARROWEST_WITH_BAR = 60 };

static void draw_tabs(const struct session *session, struct canvas *screen)
{
    int x = 0;
    for (int i = 0; i < session->tab_count; i++) {
        const struct tab *tab = session->workspaces[i].tab;
        int end = canvas_choice(screen, x, 0, i == session->current, ROLE_PLAIN, tab->title);
        canvas_action(screen, x, 0, end - x, label_printf("tab %s", tab->name).text);
        x = end;
    }
    if (x + 8 < screen->width)
        canvas_action(screen, canvas_right(screen, screen->width - 1, 0, ROLE_DIM, "? keys"), 0, 6,
                      "keys");
}

/* A status is cut in its first part, the file's name, which leaves the place in the file. */
static struct label fit_status(struct label status, int width)
{
    char *comma = strrchr(status.text, ',');
    int room = comma ? width - utf8_width(comma) : 0;
    if (room < 2 || utf8_width(status.text) <= width)
        return status;
    struct label name = label_printf("%.*s", (int)(comma - status.text), status.text);
    return label_printf("%s%s", label_cut(name.text, room).text, comma);
}

static void draw_pages(const struct workspace *workspace, const void *state, struct canvas *screen)
{
    const struct tab *tab = workspace->tab;
    int x = 1;
    canvas_repeat(screen, 0, 1, ROLE_DIM, "─", screen->width);
    for (int i = 0; tab->pages[i]; i++) {
        int width = utf8_width(tab->pages[i]->name) + 2;
        canvas_repeat(screen, x, 1, ROLE_PLAIN, " ", width);
        canvas_choice(screen, x, 1, i == workspace->page, ROLE_PLAIN, tab->pages[i]->name);
        canvas_action(screen, x, 1, width, label_printf("page %d", i + 1).text);
        bool is_by_bracket = i == workspace->page || i + 1 == workspace->page;
        x += width;
        if (tab_page_count(tab) <= MOST_SPACED_PAGES)
            x++;
        else if (tab_page_count(tab) > MOST_UNCROWDED_PAGES && !is_by_bracket && tab->pages[i + 1])
            x--;
    }
    struct label status = fit_status(tab->status(state, workspace->page), screen->width - x - 3);
    int width = min_int(utf8_width(status.text), screen->width - x - 3);
    if (width > 0) {
        canvas_repeat(screen, screen->width - width - 3, 1, ROLE_PLAIN, " ", width + 2);
        canvas_clipped(screen, screen->width - width - 2, 1, width, ROLE_PLAIN, status.text);
    }
}

static struct label duration(double seconds)
{
    long whole = seconds < 1e9 ? (long)seconds : 999999999;
    if (whole >= 3600)
        return label_printf("%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
    return label_printf("%ld:%02ld", whole / 60, whole % 60);
}

static double share_done(const struct task *task)
{
    double total = (double)task->total;
    double done = (double)task->done;
    if (total <= 0)
        return 0;
    if (done < total)
        return done / total;
    return 1;
}

struct label frame_progress(const struct task *task, double started)
{
    double elapsed = clock_now() - started;
    double share = share_done(task);
    if (share > 0)
        return label_printf("%d%%, %s left", (int)(100 * share),
                            duration(elapsed / share - elapsed + 1).text);
    if (task->done)
        return label_printf("%s done, %s", label_grouped(task->done).text, duration(elapsed).text);
    return duration(elapsed);
}

static void draw_job(const struct job *job, struct canvas *screen, int y)
{
    int bar = screen->width < NARROWEST_WITH_BAR ? 0 : BAR_WIDTH;
    int filled = (int)(share_done(&job->task) * bar);
    int x = canvas_text(screen, 1, y, ROLE_PLAIN, " ");
    struct label what = job->echo;
    if (job->workspace != &job->session->workspaces[job->session->current])
        what = label_printf("%s: %s", job->workspace->tab->title, job->echo.text);
    x = canvas_clipped(screen, x, y, max_int(screen->width - 62, 12), ROLE_TITLE, what.text);
    x = canvas_text(screen, x, y, ROLE_PLAIN, " ");
    x = canvas_repeat(screen, x, y, ROLE_GOOD, "█", filled);
    x = canvas_repeat(screen, x, y, ROLE_DIM, "·", bar - filled);
    canvas_printf(screen, x, y, ROLE_PLAIN, " %s ", frame_progress(&job->task, job->started).text);
    canvas_right(screen, screen->width - 1, y, ROLE_NOTICE, " Ctrl-C stops ");
}

static void draw_results(struct session *session, struct canvas *screen, int y, int rows)
{
    struct pane *pane = &session->pane;
    struct canvas lines = canvas_part(screen, 0, y + 1, screen->width, rows);
    pane->rows = rows;
    pane->top = screen->top + y;
    if (pane->shows_latest_from_top)
        pane->scroll = max_int(pane->latest_rows - rows, 0);
    pane->shows_latest_from_top = false;
    pane->scroll =
        results_draw(session->results, session_place(session), &lines, pane->first, pane->scroll);
    canvas_repeat(screen, 0, y, ROLE_DIM, "─", screen->width);
    if (session->job_count) {
        draw_job(session->jobs[session->job_count - 1], screen, y);
        return;
    }
    int x = canvas_text(screen, 1, y, ROLE_TITLE, " Results ");
    if (pane->scroll)
        canvas_printf(screen, x + 1, y, ROLE_NOTICE, " %d more row%s below: PgDn ", pane->scroll,
                      plural(pane->scroll));
    x = canvas_right(screen, screen->width - 1, y, ROLE_DIM,
                     pane->enlarged ? " z back " : " z enlarge ");
    canvas_action(screen, x, y, screen->width - x, "results toggle");
}

/* Draws one "key action" pair, and returns the column of the next. */
static int draw_hint(struct canvas *screen, int x, int y, const char *hint, int length)
{
    const char *space = memchr(hint, ' ', (size_t)length);
    int key_length = space ? (int)(space - hint) : length;
    canvas_printf(screen, x, y, ROLE_TITLE, "%.*s", key_length, hint);
    x += utf8_width(label_printf("%.*s", key_length, hint).text);
    return canvas_printf(screen, x, y, ROLE_PLAIN, "%.*s", length - key_length, hint + key_length) +
           2;
}

static void draw_question_hints(const struct session *session, struct canvas *screen, int y)
{
    static const char keys[] = "Tab completes  Esc back";
    struct text wanted = {0};
    question_explain(session, &wanted);
    int end = canvas_clipped(screen, 1, y, screen->width - 2, ROLE_PLAIN, text_string(&wanted));
    if (end + (int)sizeof keys + 2 <= screen->width)
        canvas_right(screen, screen->width - 1, y, ROLE_DIM, keys);
    text_free(&wanted);
}

static void draw_hints(struct session *session, const void *state, struct canvas *screen, int y,
                       bool typing)
{
    struct workspace *workspace = session_workspace(session);
    const struct binding *q = keys_find(session, workspace, "q");
    struct text hints = {0};
    if (typing)
        text_add(&hints,
                 "Enter run  Tab complete  Up history  Ctrl-R search  help commands  Esc back");
    else if (popup_is_open(&session->popup))
        text_add(&hints, popup_hints);
    else if (session->pane.enlarged)
        text_add(&hints, "Down next row  Space next page  PgUp back a page  Home top  z back");
    else
        workspace->tab->pages[workspace->page]->hints(state, &hints);
    if (!typing && string_equal(q->command, "quit"))
        text_add(&hints, "  q quit");
    else if (!typing && binding_types(q))
        text_add(&hints, "  ^Q quit");

    const char *last = text_string(&hints);
    for (const char *gap; (gap = strstr(last, "  "));)
        last = gap + 2;
    int x = 1;
    for (const char *hint = text_string(&hints); hint < last;) {
        int length = (int)(strstr(hint, "  ") - hint);
        int width = utf8_width(label_printf("%.*s", length, hint).text);
        if (x + width + 2 + utf8_width(last) <= screen->width)
            x = draw_hint(screen, x, y, hint, length);
        hint += length + 2;
    }
    draw_hint(screen, x, y, last, (int)strlen(last));
    text_free(&hints);
}

/* Draws the page and the results, in the rows that they share. */
static void draw_middle(struct session *session, const void *state, struct canvas *middle)
{
    const struct workspace *workspace = session_workspace(session);
    const struct page *page = workspace->tab->pages[workspace->page];
    struct pane *pane = &session->pane;
    int shared = max_int(middle->height - 1, 0);
    int extra = max_int(shared - VIEW_HEIGHT - LEAST_RESULT_ROWS, 0);
    int view_rows = min_int(VIEW_HEIGHT + extra - min_int((extra + 1) / 2, MOST_EXTRA_RESULT_ROWS),
                            max_int(shared - 1, 0));
    struct extent figure = page->figure ? page->figure(state) : (struct extent){0};
    bool cornered = figure.height > max_int(view_rows, shared - LEAST_RESULT_ROWS) &&
                    shared > CORNER_ROWS && middle->width > figure.width + BAR_WIDTH;
    view_rows = cornered ? shared + 1 : max_int(view_rows, min_int(figure.height, shared - 1));
    pane->large_width = pane->width = middle->width;
    pane->large_rows = shared;
    if (pane->enlarged) {
        draw_results(session, middle, 0, shared);
        return;
    }

    struct canvas view = canvas_part(middle, 0, 0, middle->width, view_rows);
    view.covered_rows = cornered ? CORNER_ROWS : 0;
    if (view_rows)
        page->draw(state, &view);
    int first_free_row = cornered ? view_rows : canvas_rows_used(&view);
    pane->small_rows = cornered ? CORNER_ROWS - 1 : shared - first_free_row;
    int top = clamp_int(shared - pane->latest_rows, first_free_row, view_rows);
    struct canvas results = cornered ? canvas_part(&view, figure.width + 2, view_rows - CORNER_ROWS,
                                                   middle->width - figure.width - 2, CORNER_ROWS)
                                     : canvas_part(middle, 0, top, middle->width, shared - top + 1);
    pane->width = results.width;
    draw_results(session, &results, 0, results.height - 1);
}

/* What a job that is changing the tab has asked to show, or NULL. The caller destroys it. */
static void *state_so_far(struct session *session)
{
    for (int i = 0; i < session->job_count; i++)
        if (session->jobs[i]->workspace == session_workspace(session) &&
            job_holds_tab(session->jobs[i]))
            return job_state_so_far(session->jobs[i]);
    return NULL;
}

void frame_draw(struct session *session, struct canvas *screen, bool typing)
{
    struct workspace *workspace = session_workspace(session);
    void *so_far = state_so_far(session);
    const void *state = so_far ? so_far : session_state(session, workspace);
    screen->ascii = session->options.ascii;
    screen->scrolling = (struct scrolling){.first = session->scrolling.first};
    struct canvas above = canvas_part(screen, 0, 0, screen->width, screen->height - 1);
    struct canvas middle =
        canvas_part(&above, 0, 2, screen->width, max_int(screen->height - FIXED_ROWS, 0) + 1);
    draw_tabs(session, &above);
    draw_pages(workspace, state, &above);
    draw_middle(session, state, &middle);
    session->scrolling = screen->scrolling;
    if (popup_is_open(&session->popup))
        popup_draw(&session->popup, &middle);
    if (screen->height >= FIXED_ROWS && session->question.is_open)
        draw_question_hints(session, &above, screen->height - 2);
    else if (screen->height >= FIXED_ROWS)
        draw_hints(session, state, &above, screen->height - 2, typing);
    if (so_far)
        workspace->tab->destroy(so_far);
}
