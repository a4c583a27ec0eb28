#include "shell/frame.h"

#include "base/numbers.h"
#include "base/utf8.h"
#include "shell/builtins.h"
#include "shell/job.h"
#include "shell/keys.h"

#include <string.h>

/* The rows that are always there: tabs, pages, the results' title, hints and the command line. */
enum { FIXED_ROWS = 5, LEAST_RESULT_ROWS = 3, BAR_WIDTH = 20, MOST_SPACED_PAGES = 6 };
enum { CORNER_ROWS = 7, NARROWEST_WITH_BAR = 60 };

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

static void draw_pages(const struct workspace *workspace, struct canvas *screen)
{
    const struct tab *tab = workspace->tab;
    int x = 1;
    canvas_repeat(screen, 0, 1, ROLE_DIM, "─", screen->width);
    for (int i = 0; tab->pages[i]; i++) {
        int width = utf8_width(tab->pages[i]->name) + 2;
        canvas_repeat(screen, x, 1, ROLE_PLAIN, " ", width);
        canvas_choice(screen, x, 1, i == workspace->page, ROLE_PLAIN, tab->pages[i]->name);
        canvas_action(screen, x, 1, width, label_printf("page %d", i + 1).text);
        x += width + (tab_page_count(tab) <= MOST_SPACED_PAGES);
    }
    struct label status = tab->status(workspace->state, workspace->page);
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
    return total <= 0 ? 0 : done < total ? done / total : 1;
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
    x = canvas_clipped(screen, x, y, max_int(screen->width - 62, 12), ROLE_TITLE, job->echo.text);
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
    pane->scroll = results_draw(session->results, &lines, pane->first, pane->scroll);
    canvas_repeat(screen, 0, y, ROLE_DIM, "─", screen->width);
    if (session->job_count) {
        draw_job(session->jobs[session->job_count - 1], screen, y);
        return;
    }
    int x = canvas_text(screen, 1, y, ROLE_TITLE, " Results ");
    if (pane->scroll)
        canvas_printf(screen, x + 1, y, ROLE_NOTICE, " %d more row%s below ", pane->scroll,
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

static void draw_hints(struct session *session, struct canvas *screen, int y, bool typing)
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
        workspace->tab->pages[workspace->page]->hints(workspace->state, &hints);
    if (!typing && string_equal(q->command, "quit"))
        text_add(&hints, "  q quit");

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

void frame_draw(struct session *session, struct canvas *screen, bool typing)
{
    struct workspace *workspace = session_workspace(session);
    const struct page *page = workspace->tab->pages[workspace->page];
    const void *state = session_state(session, workspace);
    int shared = max_int(screen->height - FIXED_ROWS, 0);
    int extra = max_int(shared - VIEW_HEIGHT - LEAST_RESULT_ROWS, 0);
    int view_rows =
        min_int(VIEW_HEIGHT + (page->tall ? extra - extra / 4 : 0), max_int(shared - 1, 0));
    struct extent figure = page->figure ? page->figure(state) : (struct extent){0};
    bool cornered = figure.height > max_int(view_rows, shared - LEAST_RESULT_ROWS) &&
                    shared > CORNER_ROWS && screen->width > figure.width + BAR_WIDTH;
    view_rows = cornered ? shared + 1 : max_int(view_rows, min_int(figure.height, shared - 1));
    session->pane.large_width = screen->width;
    session->pane.small_rows = cornered ? CORNER_ROWS - 1 : shared - view_rows;
    session->pane.large_rows = shared;
    view_rows = session->pane.enlarged ? 0 : view_rows;
    cornered &= !session->pane.enlarged;

    screen->ascii = session->options.ascii;
    struct canvas above = canvas_part(screen, 0, 0, screen->width, screen->height - 1);
    struct canvas view = canvas_part(&above, 0, 2, screen->width, view_rows);
    struct canvas results =
        cornered ? canvas_part(&view, figure.width + 2, view_rows - CORNER_ROWS,
                               screen->width - figure.width - 2, CORNER_ROWS)
                 : canvas_part(&above, 0, 2 + view_rows, screen->width, shared - view_rows + 1);
    view.covered_rows = cornered ? CORNER_ROWS : 0;
    session->pane.width = results.width;
    draw_tabs(session, &above);
    draw_pages(workspace, &above);
    if (view_rows)
        page->draw(state, &view);
    draw_results(session, &results, 0, results.height - 1);
    struct canvas under_popup = canvas_part(&above, 0, 2, screen->width, shared + 1);
    if (popup_is_open(&session->popup))
        popup_draw(&session->popup, &under_popup);
    if (screen->height >= FIXED_ROWS)
        draw_hints(session, &above, screen->height - 2, typing);
}
