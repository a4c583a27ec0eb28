/* The review page: who stood better through the game, and the moves that changed it. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "base/shared.h"
#include "base/utf8.h"
#include "shell/dots.h"
#include "shell/parts/list.h"
#include "tab/board/cursor.h"
#include "tab/board/panel.h"
#include "tab/board/review.h"

#include <math.h>
#include <stdlib.h>

static int column_of(const struct review *review, int index, int width)
{
    return index * (width - 1) / max_int(review->count - 1, 1);
}

/* The first side's expected result, with the faults and the present move marked under it. */
void desk_draw_review_plot(const void *state, struct canvas *canvas)
{
    const struct desk *desk = state;
    const struct review *review = desk->review;
    const char *const *sides = desk->game->rules->sides;
    struct canvas plot = canvas_part(canvas, 2, 0, canvas->width - 2, canvas->height - 2);
    struct dots dots = dots_new(&plot);
    canvas_vertical(canvas, 1, 0, plot.height);
    canvas_printf(canvas, 0, 0, ROLE_DIM, "%c", *sides[0]);
    canvas_printf(canvas, 0, plot.height - 1, ROLE_DIM, "%c", *sides[1]);
    canvas_repeat(&plot, 0, plot.height / 2, ROLE_DIM, "─", plot.width);
    for (int i = 0, last_x = 0, last_y = 0; i < review->count; i++) {
        int x = column_of(review, i, dots.width);
        int y = (int)lround((1 - review->verdicts[i].chance) * (dots.height - 1));
        dots_line(&dots, i ? last_x : x, i ? last_y : y, x, y);
        last_x = x;
        last_y = y;
        if (review_fault(review, i - 1) > FAULT_INACCURACY)
            canvas_text(canvas, 2 + x / 2, plot.height, ROLE_BAD, "?");
        if (review->verdicts[i].node == desk->node)
            canvas_text(canvas, 2 + x / 2, plot.height + 1, ROLE_TITLE, "^");
        for (int row = 0;
             row < plot.height && (!i || x / 2 != column_of(review, i - 1, dots.width) / 2); row++)
            canvas_action(&plot, x / 2, row, plot.width,
                          label_printf("goto main; goto %d", i).text);
    }
    dots_finish(&dots, &plot, ROLE_PLAIN);
}

struct faults {
    const struct review *review;
    bool has_long_moves; /* which leave no room for the better one in their rows */
    int *moves;          /* their places in the review */
};

static void draw_fault(const void *context, int index, struct canvas *row)
{
    const struct faults *faults = context;
    int at = faults->moves[index];
    const struct verdict *verdict = &faults->review->verdicts[at];
    struct label move = label_printf("%s%s", verdict->played_name.text,
                                     fault_symbol(review_fault(faults->review, at)));
    struct loss loss = review_loss(faults->review, at);
    int x = canvas_printf(row, 1, 0, ROLE_PLAIN, "%-*s%4.0f%% ", loss.has_points ? 10 : 13,
                          move.text, -100 * loss.chance);
    if (loss.has_points)
        x = canvas_printf(row, x, 0, ROLE_PLAIN, "%4.0f pts ", -loss.points);
    if (*verdict->best_name.text && !faults->has_long_moves)
        canvas_clipped(row, x, 0, row->width - x, ROLE_PLAIN,
                       label_printf("best %s", verdict->best_name.text).text);
    canvas_action(row, 0, 0, row->width, label_printf("goto main; goto %d", at + 1).text);
}

static void draw_faults(const struct desk *desk, int now, struct canvas *canvas)
{
    const struct review *review = desk->review;
    struct label caution = review_shortfall(desk);
    if (!*caution.text)
        caution = review_doubts(review);
    struct faults faults = {review, desk->game->moves_have_blanks,
                            alloc_zeroed((size_t)review->count, sizeof(int))};
    struct list list = {.cursor = NO_CURSOR, .draw_row = draw_fault, .context = &faults};
    for (int i = 0; i < review->count; i++) {
        if (!review_fault(review, i))
            continue;
        if (i + 1 == now)
            list.cursor = list.count;
        if (i < now)
            list.in_view = list.count;
        faults.moves[list.count++] = i;
    }
    int top = *caution.text ? canvas_paragraph(canvas, 1, 0, ROLE_NOTICE, caution.text) : 0;
    if (faults.has_long_moves && review_fault(review, now - 1))
        canvas_printf(canvas, 1, top++, ROLE_GOOD, "Best: %s",
                      review->verdicts[now - 1].best_name.text);
    struct canvas rows = canvas_part(canvas, 0, top, canvas->width, canvas->height - top);
    if (!list.count && !*caution.text)
        canvas_text(canvas, 1, 0, ROLE_GOOD, "No mistakes.");
    list_draw(&list, &rows);
    free(faults.moves);
}

/* A long move gives way to its value. */
static void draw_heading(const struct review *review, int now, struct canvas *panel)
{
    struct label by = label_printf("%s%s", *review->judge.text ? " by " : "", review->judge.text);
    if (now < 0) {
        canvas_printf(panel, 0, 0, ROLE_DIM, "Not reviewed%s.", by.text);
        return;
    }
    struct label value = label_printf("  %s %s", review->verdicts[now].value.text, by.text);
    int x = canvas_clipped(panel, 0, 0, panel->width - utf8_width(value.text), ROLE_TITLE,
                           now ? review->verdicts[now - 1].played_name.text : "Start");
    canvas_text(panel, x, 0, ROLE_TITLE, value.text);
}

static void draw_review(const struct desk *desk, struct canvas *canvas)
{
    const struct review *review = desk->review;
    struct canvas panel = desk_draw_board_beside(desk, canvas);
    if (!review) {
        canvas_paragraph(&panel, 0, 1, ROLE_PLAIN,
                         "Enter has the computer go through the game on the board, mark its "
                         "mistakes and plot who stood better. Ctrl-O opens a game from a file.");
        return;
    }
    int bottom = desk_draw_live_analysis(desk, &panel);
    int now = review_find(review, desk->node);
    struct canvas plot = canvas_part(&panel, 0, 1, panel.width, (bottom / 2 - 1) | 1);
    struct canvas list =
        canvas_part(&panel, 0, 1 + plot.height, panel.width, bottom - 1 - plot.height);
    draw_heading(review, now, &panel);
    desk_draw_review_plot(desk, &plot);
    draw_faults(desk, now, &list);
}

static void draw(const void *state, struct canvas *canvas)
{
    const struct desk *desk = state;
    /* The whole of the tab's state, since its board is drawn from more than the desk. */
    struct desk *shown = alloc_copy(desk, desk->game->state_size);
    shown->review = review_to_show(desk);
    draw_review(shown, canvas);
    shared_release(shown->review);
    free(shown);
}

static void hints(const void *state, struct text *out)
{
    struct review *shown = review_to_show(state);
    if (((const struct desk *)state)->review)
        text_add(out, "Left back  Right on  Down next mistake  Up previous  * live  a annotate");
    else if (shown)
        text_add(out, "Enter review  Left back  Right on  Down next mistake  ^O open");
    else
        text_add(out, "Enter review  ^O open");
    shared_release(shown);
}

static const struct binding keys[] = {
    {"Enter", "review", "review the game", NULL},
    {"a", "review --annotate", "review it, and write the marks into the record", NULL},
    {"Left", "back", "back a move", NULL},
    {"Right", "forward", "on a move", NULL},
    {"Down", "mistake next", "the next mistake", NULL},
    {"Up", "mistake previous", "the one before", NULL},
    RECORD_KEYS,
    {0},
};

const struct page desk_review_page = {
    .name = "Review", .draw = draw, .hints = hints, .keys = keys, .figure = desk_figure};
