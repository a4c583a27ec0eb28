/* The life of a desk: making, copying and freeing it, and moving about in its game. */
#include "tab/board/desk.h"

#include "base/alloc.h"
#include "base/shared.h"
#include "base/utf8.h"
#include "tab/board/library.h"
#include "tab/board/thinker.h"

#include <stdlib.h>

enum { FIRST_LEVEL = 4 };

void *desk_new(const struct board_game *game)
{
    struct desk *desk = alloc_zeroed(1, game->state_size);
    *desk = (struct desk){.game = game,
                          .thinker = thinker_new(game->rules, NULL),
                          .settings = {.computer = 2, .level = FIRST_LEVEL, .seconds = 1}};
    desk_begin(desk, game->rematch ? game->rematch(NULL) : tree_new());
    return desk;
}

static void for_each_block(const struct desk *desk, void (*visit)(const void *block))
{
    const void *blocks[] = {desk->tree,   desk->position, desk->library,
                            desk->review, desk->thinker,  desk->knowledge};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        visit(blocks[i]);
    if (desk->game->for_each_block)
        desk->game->for_each_block(desk, visit);
}

void *desk_copy(const void *state)
{
    const struct desk *desk = state;
    for_each_block(desk, shared_retain);
    return alloc_copy(desk, desk->game->state_size);
}

void desk_destroy(void *state)
{
    for_each_block(state, shared_release);
    free(state);
}

void desk_keep_settings(void *restored, const void *current)
{
    struct desk *desk = restored;
    desk->settings = ((const struct desk *)current)->settings;
    if (desk_adviser(desk) != desk_adviser(current)) {
        shared_release(desk->thinker);
        desk->thinker = shared_hold(((const struct desk *)current)->thinker);
    }
    desk->clock.since = 0;
    desk->owes_reply = desk->animating = false;
    desk->picked = NOTHING_PICKED;
}

void desk_go_to(struct desk *desk, int node)
{
    if (desk->position)
        clock_pause(&desk->clock, desk_mover(desk));
    shared_release(desk->position);
    desk->position = rules_position_at(desk->game->rules, desk->tree, node);
    desk->node = node;
    desk->owes_reply = false;
    desk->picked = NOTHING_PICKED;

    if (desk->game->on_leaving)
        desk->game->on_leaving(desk);
}

void desk_begin(struct desk *desk, struct tree *tree)
{
    shared_release(desk->tree);
    shared_release(desk->review);
    desk->tree = tree;
    desk->review = NULL;
    desk_go_to(desk, TREE_ROOT);
    desk->clock = clock_set(desk->clock.control);
    desk->cursor_x = desk->cursor_y = desk->game->size(desk->position) / 2;
}

int desk_mover(const struct desk *desk)
{
    return desk->game->rules->mover(desk->position);
}

bool desk_computer_plays(const struct desk *desk, int side)
{
    return desk->settings.computer >> side & 1 && (desk->invited || !desk->library);
}

bool desk_has_just_opened(const struct desk *desk)
{
    return !desk->library && tree_depth(desk->tree, desk->node) <= 2 &&
           desk->node == tree_line_end(desk->tree, TREE_ROOT);
}

struct label desk_move_name(const struct desk *desk, board_move move)
{
    const struct rules *rules = desk->game->rules;
    return label_printf("%s%s", rules->number_move(desk->position, true).text,
                        rules->name_move(desk->position, move).text);
}

struct label outcome_words(const struct rules *rules, const struct outcome *outcome)
{
    if (outcome->winner == NO_WINNER)
        return label_printf("Drawn by %s", outcome->reason.text);
    return label_printf("%s wins by %s", rules->sides[outcome->winner], outcome->reason.text);
}

void desk_set_result(struct desk *desk, const struct outcome *outcome)
{
    const struct rules *rules = desk->game->rules;
    clock_pause(&desk->clock, desk_mover(desk));
    if (desk->node != tree_line_end(desk->tree, TREE_ROOT))
        return;
    desk->tree = tree_own(desk->tree);
    tree_set_tag(desk->tree, rules->result_tag, rules->name_result(outcome).text);
}

void desk_describe(struct call *call)
{
    const struct desk *desk = call->state;
    const struct rules *rules = desk->game->rules;
    struct outcome outcome = rules->outcome(desk->position);
    report_string(call->report, "to_move", rules->sides[desk_mover(desk)]);
    report_int(call->report, "plies", tree_depth(desk->tree, desk->node));
    if (outcome.over)
        report_string(call->report, "outcome", outcome_words(rules, &outcome).text);
    else
        report_null(call->report, "outcome");
}

struct label desk_engine_name(const struct desk *desk)
{
    return desk_adviser(desk) ? adviser_short_name(desk_adviser(desk)) : (struct label){"kibitzer"};
}

static struct label library_place(const struct desk *desk)
{
    struct label name = label_cut(desk->library->name.text, 70);
    if (desk->library->count == 1)
        return name;
    return label_printf("%s, game %d/%d", name.text, desk->index + 1, desk->library->count);
}

struct label desk_status(const void *state, int page)
{
    const struct desk *desk = state;
    (void)page;
    if (!desk_adviser(desk))
        return desk->library ? library_place(desk) : label_printf("level %d", desk->settings.level);
    if (!desk->library)
        return desk_engine_name(desk);
    return label_printf("%s, %s", label_cut(desk_engine_name(desk).text, 16).text,
                        library_place(desk).text);
}

/* Against itself the computer plays as an animation instead, so that keys can get in. */
const char *desk_owed(const void *state)
{
    const struct desk *desk = state;
    return desk->owes_reply && desk->settings.computer != BOTH_SIDES ? "reply" : NULL;
}

int desk_saved_work(int page)
{
    (void)page;
    return WORK_GAME;
}

const char *desk_animation(const void *state, int page, double *seconds)
{
    const struct desk *desk = state;
    (void)page;
    *seconds = 0.25;
    if (desk->owes_reply)
        return "reply";
    if (desk->clock.since <= 0)
        return NULL;
    return clock_left(&desk->clock, desk_mover(desk), true) > 0 ? "" : "resign --on-time";
}
