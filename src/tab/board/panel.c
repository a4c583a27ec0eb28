/* The game page: the players, the moves, the comment and the live analysis. */
#include "tab/board/panel.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/shared.h"
#include "base/utf8.h"
#include "shell/parts/scroll.h"
#include "tab/board/review.h"
#include "tab/board/thinker.h"
#include "tab/board/timing.h"

#include <stdlib.h>

enum { HEADER_ROWS = 4, COMMENT_ROWS = 3, MOVES_EITHER_SIDE = 400, MAX_ALTERNATIVES = 4 };

struct extent desk_figure(const void *state)
{
    const struct desk *desk = state;
    return desk->game->figure ? desk->game->figure(desk) : (struct extent){0};
}

struct canvas desk_draw_board_beside(const struct desk *desk, struct canvas *canvas)
{
    int x = desk->game->draw_board(desk, canvas) + 2;
    return canvas_part(canvas, x, 0, min_int(canvas->width - x - 1, 100),
                       canvas->height - canvas->covered_rows);
}

static struct label computer_label(const struct desk *desk, int room)
{
    struct label which = desk_adviser(desk) ? desk_engine_name(desk)
                                            : label_printf("level %d", desk->settings.level);
    struct label whole = label_printf("computer, %s", which.text);
    return utf8_width(whole.text) <= room ? whole : which;
}

static void draw_player(const struct desk *desk, int side, struct canvas *panel, int y)
{
    const struct rules *rules = desk->game->rules;
    bool to_move = desk_mover(desk) == side;
    const char *name = tree_tag(desk->tree, rules->player_tags[side]);
    int right = clamp_int(utf8_width(name) + 20, min_int(panel->width, 44), panel->width);
    int x = canvas_printf(panel, 0, y, to_move ? ROLE_TITLE : ROLE_PLAIN, "%c %-7s",
                          to_move ? '>' : ' ', rules->sides[side]);
    struct clock_reading reading = {clock_left(&desk->clock, side, to_move), 0};
    struct label face = {""};
    if (clock_is_on(&desk->clock))
        face = clock_face(&desk->clock, side, to_move);
    else if (desk_recorded_time(desk, side, &reading))
        face = label_printf(reading.count ? "%s (%d)" : "%s", clock_digits(reading.seconds).text,
                            reading.count);
    enum role role = reading.seconds < 10 ? ROLE_BAD : ROLE_TITLE;
    if (*face.text)
        right = canvas_right(panel, right, y, role, face.text) - 1;
    struct label computer = computer_label(desk, right - x);
    if (desk_computer_plays(desk, side))
        name = computer.text;
    else if (string_equal(name, "?"))
        name = "";
    canvas_clipped(panel, x, y, right - x, ROLE_PLAIN, name);
}

static bool has_result(const struct desk *desk)
{
    const char *result = tree_tag(desk->tree, desk->game->rules->result_tag);
    return *result && *result != '*';
}

static void draw_situation(const struct desk *desk, struct canvas *panel, int y)
{
    const struct rules *rules = desk->game->rules;
    struct outcome outcome = rules->outcome(desk->position);
    struct text words = {0};
    bool is_paused = clock_is_in_force(&desk->clock) && desk->clock.since <= 0 &&
                     desk->node != TREE_ROOT && desk->tree->nodes[desk->node].child == NO_NODE &&
                     !has_result(desk);
    if (outcome.over)
        text_add(&words, outcome_words(rules, &outcome).text);
    else
        desk->game->remark(desk, &words);
    int x = 2;
    if (is_paused && !outcome.over)
        x = canvas_text(panel, x, y, ROLE_NOTICE, "Clocks wait. ");
    if (!tree_on_main_line(desk->tree, desk->node)) {
        text_separate(&words, "; ");
        text_add(&words, "in a variation");
    }
    canvas_clipped(panel, x, y, panel->width - x, outcome.over ? ROLE_NOTICE : ROLE_PLAIN,
                   text_string(&words));
    text_free(&words);
}

/* The words of the move list, laid out in rows before any is drawn. */
struct flow {
    struct flow_word {
        struct label text;
        enum role role;
        int x, y;
        int depth; /* that a click goes to, or 0 */
    } * words;
    int count, width;
    int x, y;
    int current_row;
};

static void flow_add(struct flow *flow, struct label text, enum role role, int depth)
{
    int width = utf8_width(text.text);
    if (flow->x && flow->x + width + 2 > flow->width) {
        flow->x = 0;
        flow->y++;
    }
    flow->words = alloc_grow(flow->words, (size_t)flow->count, sizeof *flow->words);
    flow->words[flow->count++] =
        (struct flow_word){.text = text, .role = role, .x = flow->x, .y = flow->y, .depth = depth};
    if (role == ROLE_CURSOR)
        flow->current_row = flow->y;
    flow->x += width + 1;
}

static void flow_move(struct flow *flow, const struct desk *desk, const void *position, int node,
                      int depth)
{
    const struct rules *rules = desk->game->rules;
    const struct tree_node *nodes = desk->tree->nodes;
    enum fault fault = review_fault(desk->review, review_find(desk->review, node) - 1);
    struct label symbols = desk->game->symbols(desk->tree, node);
    enum role role = fault ? ROLE_BAD : ROLE_PLAIN;
    flow_add(flow,
             label_printf("%s%s%s", rules->number_move(position, !flow->count).text,
                          rules->name_move(position, nodes[node].move).text,
                          *symbols.text ? symbols.text : fault_symbol(fault)),
             node == desk->node ? ROLE_CURSOR : role, depth);
    int shown = 0;
    for (int other = nodes[nodes[node].parent].child; other != NO_NODE && shown < MAX_ALTERNATIVES;
         other = nodes[other].sibling)
        if (other != node && ++shown)
            flow_add(flow, label_printf("(%s)", rules->name_move(position, nodes[other].move).text),
                     ROLE_DIM, 0);
}

static struct flow lay_out_moves(const struct desk *desk, int width)
{
    const struct rules *rules = desk->game->rules;
    struct flow flow = {.width = width};
    int now = tree_depth(desk->tree, desk->node);
    int last = tree_walk(desk->tree, desk->node, MOVES_EITHER_SIDE);
    int *path = tree_path(desk->tree, last);
    void *position = rules_position_at(rules, desk->tree, TREE_ROOT);
    for (int depth = 1; path[depth - 1] != last; depth++) {
        if (depth > now - MOVES_EITHER_SIDE)
            flow_move(&flow, desk, position, path[depth], depth);
        rules->enter(position, desk->tree, path[depth]);
    }
    if (last == tree_line_end(desk->tree, TREE_ROOT) && has_result(desk))
        flow_add(&flow, label_cut(tree_tag(desk->tree, rules->result_tag), 20), ROLE_TITLE, 0);
    shared_release(position);
    free(path);
    return flow;
}

static void draw_moves(const struct desk *desk, struct canvas *list)
{
    struct flow flow = lay_out_moves(desk, list->width);
    int first =
        clamp_int(flow.current_row - list->height / 2, 0, max_int(flow.y + 1 - list->height, 0));
    if (!flow.count)
        canvas_paragraph(list, 2, 0, ROLE_DIM, desk->game->how_to_move);
    for (int i = 0; i < flow.count; i++) {
        const struct flow_word *word = &flow.words[i];
        int y = word->y - first;
        int end = canvas_clipped(list, word->x + 1, y, list->width - word->x - 2, word->role,
                                 word->text.text);
        if (word->role == ROLE_CURSOR) {
            canvas_text(list, word->x, y, ROLE_PLAIN, "[");
            canvas_text(list, end, y, ROLE_PLAIN, "]");
        }
        if (word->depth && y >= 0 && y < list->height)
            canvas_action(list, word->x + 1, y, end - word->x - 1,
                          label_printf("goto %d", word->depth).text);
    }
    free(flow.words);
}

int desk_draw_live_analysis(const struct desk *desk, struct canvas *panel)
{
    const struct rules *rules = desk->game->rules;
    struct thought thought;
    if (!desk->settings.live)
        return panel->height;
    int top = panel->height - LIVE_VARIATIONS - 1;
    bool known = desk_live_thought(desk, &thought);
    canvas_repeat(panel, 0, top, ROLE_DIM, "─", panel->width);
    struct label failure = desk_live_failure(desk);
    if (*failure.text)
        canvas_paragraph(panel, 1, top + 1, ROLE_BAD, failure.text);
    else if (!known)
        canvas_text(panel, 1, top, ROLE_TITLE, " Thinking ");
    else if (thought.variations[0].visits)
        canvas_printf(panel, 1, top, ROLE_TITLE, " %s playouts ",
                      label_grouped(thought.nodes).text);
    else if (thought.depth)
        canvas_printf(panel, 1, top, ROLE_TITLE, " Depth %d ", thought.depth);
    for (int i = 0; known && i < min_int(thought.count, LIVE_VARIATIONS); i++) {
        const struct variation *variation = &thought.variations[i];
        struct text line = {0};
        if (variation->visits)
            text_printf(&line, "%7s ", label_grouped(variation->visits).text);
        rules_name_line(rules, desk->position, variation->moves, variation->length, &line);
        canvas_right(panel, 6, top + 1 + i, ROLE_TITLE,
                     rules_name_value(rules, desk->position, variation).text);
        canvas_clipped(panel, 7, top + 1 + i, panel->width - 7, ROLE_PLAIN, text_string(&line));
        text_free(&line);
    }
    return top;
}

/* Returns the rows left above it. */
static int draw_comment(const struct desk *desk, struct canvas *panel, int bottom)
{
    struct text comment = {0};
    text_add(&comment, tree_note(desk->tree, desk->node, NOTE_PREFACE));
    text_separate(&comment, " ");
    if (desk->game->show_comment)
        desk->game->show_comment(tree_note(desk->tree, desk->node, NOTE_COMMENT), &comment);
    else
        text_add(&comment, tree_note(desk->tree, desk->node, NOTE_COMMENT));
    for (size_t i = 0; i < comment.length; i++) {
        if (comment.data[i] == '\n')
            comment.data[i] = ' ';
    }
    int room = max_int((bottom - HEADER_ROWS) / 2, min_int(COMMENT_ROWS, bottom - HEADER_ROWS - 2));
    int rows = min_int(scroll_text_rows(text_string(&comment), panel->width - 1), room);
    struct canvas part = canvas_part(panel, 1, bottom - rows, panel->width - 1, rows);
    scroll_text(&part, ROLE_GOOD, text_string(&comment));
    text_free(&comment);
    return bottom - rows;
}

void desk_draw_game_page(const void *state, struct canvas *canvas)
{
    const struct desk *desk = state;
    struct canvas panel = desk_draw_board_beside(desk, canvas);
    for (int side = 0; side < 2; side++)
        draw_player(desk, side, &panel, side);
    draw_situation(desk, &panel, 2);
    canvas_repeat(&panel, 0, HEADER_ROWS - 1, ROLE_DIM, "─", panel.width);
    int bottom = draw_comment(desk, &panel, desk_draw_live_analysis(desk, &panel));
    struct canvas list = canvas_part(&panel, 0, HEADER_ROWS, panel.width, bottom - HEADER_ROWS);
    draw_moves(desk, &list);
}
