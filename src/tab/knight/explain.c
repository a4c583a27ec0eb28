/* Why a search made its latest step, in a sentence. */
#include "base/numbers.h"
#include "tab/knight/state.h"

static void explain_move(const struct moment *moment, const struct replay *replay, struct text *out)
{
    const struct quest *quest = &moment->quest;
    int depth = moment->status.depth;
    int square = moment->squares[depth];
    const struct search_frame *before = &stepper_frames(replay->stepper)[depth - 1];
    int onward = replay->trail->onward[square];
    struct label name = grid_square_name(quest->grid, square);
    if (quest->method == SEARCH_BREADTH_FIRST)
        text_printf(out, "Took the oldest path, of %d squares to %s, from the queue.", depth + 1,
                    name.text);
    else if (before->count == 1)
        text_printf(out, "To %s, the only move.", name.text);
    else if (quest->method != SEARCH_INFORMED)
        text_printf(out, "To %s, move %d of %d.", name.text, before->tried, before->count);
    else if (quest->target != NO_SQUARE)
        text_printf(out, "To %s, the nearest to the target of those untried.", name.text);
    else
        text_printf(out, "To %s, which has the fewest ways onward, %d.", name.text, onward);
    if (moment->status.at_goal)
        text_printf(out, " %s!", quest->target == NO_SQUARE ? "A tour" : "The target");
    else if (!onward)
        text_add(out, " A dead end.");
}

static void explain_retreat(const struct moment *moment, const struct replay *replay,
                            struct text *out)
{
    const struct search_status *status = &moment->status;
    struct grid grid = moment->quest.grid;
    const struct search_frame *frame = &stepper_frames(replay->stepper)[status->depth];
    struct label left = grid_square_name(grid, status->left);
    int unvisited = grid_area(grid) - status->depth - 2;
    text_printf(out, "Back to %s: ", grid_square_name(grid, moment->squares[status->depth]).text);
    if (status->event == EVENT_DEAD_END && !unvisited)
        text_printf(out, "%s is not a move from the start.", left.text);
    else if (status->event == EVENT_DEAD_END)
        text_printf(out, "%s was a dead end, with %d square%s unvisited.", left.text, unvisited,
                    plural(unvisited));
    else if (status->event == EVENT_AT_LIMIT)
        text_printf(out, "%s was at the limit of %d move%s.", left.text, status->limit,
                    plural(status->limit));
    else if (status->event == EVENT_PAST_GOAL)
        text_add(out, "looking for another.");
    else
        text_printf(out, "every move from %s has failed.", left.text);
    if (frame->tried < frame->count)
        text_printf(out, " Next: %s.", grid_square_name(grid, frame->moves[frame->tried]).text);
}

void moment_explain(const struct moment *moment, struct text *out)
{
    const struct quest *quest = &moment->quest;
    struct replay replay = replay_moment(moment);
    if (moment->status.event == EVENT_START)
        text_printf(out, "The knight starts on %s.",
                    grid_square_name(quest->grid, quest->start).text);
    else if (moment->status.event == EVENT_DEEPER)
        text_printf(out, "Nothing within %d move%s, so the limit is raised to %d.",
                    moment->status.limit - 1, plural(moment->status.limit - 1),
                    moment->status.limit);
    else if (moment->status.event == EVENT_MOVE)
        explain_move(moment, &replay, out);
    else
        explain_retreat(moment, &replay, out);
    replay_end(&replay);
}
