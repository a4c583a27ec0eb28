/* The state file. Squares are written as numbers: x + y * width, from 0. */
#include "base/alloc.h"
#include "shell/fields.h"
#include "tab/knight/state.h"

#include <inttypes.h>
#include <stdlib.h>

static void save_moment(const char *key, const struct moment *moment, struct text *out)
{
    const struct quest *quest = &moment->quest;
    const struct search_status *status = &moment->status;
    text_printf(out, "%s %s %s %d %d %d %d %d", key, grid_name(quest->grid).text,
                quest_order_name(quest).text, quest->start, quest->target, quest->closed,
                (int)quest->method, (int)quest->tie_break);
    text_printf(out,
                " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %d %d %d %d %d %d",
                status->steps, status->nodes, status->backtracks, status->goals, status->queued,
                status->deepest, status->limit, status->cut_off, status->left, status->at_goal,
                (int)status->event);
    for (int i = 1; i <= status->depth; i++)
        text_printf(out, " %d", moment->squares[i]);
    text_add(out, "\n");
}

void knight_save_state(const void *state, struct text *out)
{
    const struct knight *knight = state;
    const struct solution *solution = knight->solution;
    struct tour_walk walk = tour_walk_begin(&solution->tour);
    save_moment("search", knight->search, out);
    save_moment("route", knight->route, out);
    text_printf(out, "play %s %d", grid_name(knight->attempt.grid).text, knight->attempt.closed);
    for (int i = 0; i < knight->attempt.length; i++)
        text_printf(out, " %d", knight->attempt.squares[i]);
    text_printf(out, "\ntour %s %d %d", grid_name(solution->tour.grid).text, solution->closed,
                solution->tour.start);
    for (int square; solution->searched && tour_walk_next(&walk, &square, 1);)
        text_printf(out, " %d", square);
    text_printf(out, "\nspeed %d\npath %d\n", knight->speed, knight->as_path);
    for (const struct tally *tally = knight->tallies; tally < knight->tallies + knight->tally_count;
         tally++)
        text_printf(out, "count %s %d %s\n", grid_name(tally->grid).text, tally->closed,
                    tally->count.text);
}

static struct grid next_grid(struct fields *fields, int most_squares)
{
    struct grid grid = {1, 1};
    fields->spoilt |= !grid_parse(fields_word(fields), most_squares, &grid, fields->error);
    return grid;
}

/* The rest of the line, as knight's moves that repeat no square. The caller frees it. */
static int *next_path(struct fields *fields, struct grid grid, int *length)
{
    size_t room = *skip_blanks(fields->rest) ? (size_t)grid_area(grid) : 0;
    int *squares = alloc_zeroed(room, sizeof *squares);
    bool *seen = alloc_zeroed(room, sizeof *seen);
    for (*length = 0; !fields->spoilt && *skip_blanks(fields->rest); ++*length) {
        int square = fields_int(fields, 0, grid_area(grid) - 1);
        fields->spoilt |=
            seen[square] || (*length && !grid_is_move(grid, squares[*length - 1], square));
        seen[square] = true;
        if (!fields->spoilt)
            squares[*length] = square;
    }
    free(seen);
    return squares;
}

static void restore_moment(struct fields *fields, struct moment **moment)
{
    struct quest quest = quest_for_tour(next_grid(fields, WATCH_MAX_SQUARES), 0);
    struct search_status status = {0};
    uint64_t *counters[] = {&status.steps, &status.nodes, &status.backtracks, &status.goals,
                            &status.queued};
    int last = grid_area(quest.grid) - 1;
    fields->spoilt |= !quest_parse_order(&quest, fields_word(fields), fields->error);
    quest.start = fields_int(fields, 0, last);
    quest.target = fields_int(fields, NO_SQUARE, last);
    quest.closed = fields_int(fields, 0, 1);
    quest.method = (enum search_method)fields_int(fields, 0, SEARCH_INFORMED);
    quest.tie_break = (enum tie_break)fields_int(fields, 0, TIE_BREAKS - 1);
    for (int i = 0; i < COUNT_OF(counters); i++)
        *counters[i] = (uint64_t)fields_int64(fields, 0, INT64_MAX);
    status.deepest = fields_int(fields, 0, last);
    status.limit = fields_int(fields, 0, last + 1);
    status.cut_off = fields_int(fields, 0, 1);
    status.left = fields_int(fields, NO_SQUARE, last);
    status.at_goal = fields_int(fields, 0, 1);
    status.event = (enum search_event)fields_int(fields, 0, EVENT_DEEPER);
    int *moves = next_path(fields, quest.grid, &status.depth);
    bool plausible = !fields->spoilt && (status.depth || status.event != EVENT_MOVE);
    struct moment *resumed = plausible ? moment_resume(&quest, &status, moves) : NULL;
    fields->spoilt = !resumed;
    if (resumed) {
        shared_release(*moment);
        *moment = resumed;
    }
    free(moves);
}

static void restore_attempt(struct fields *fields, struct attempt *attempt)
{
    *attempt = (struct attempt){.grid = next_grid(fields, PLAY_MAX_SQUARES)};
    attempt->closed = fields_int(fields, 0, 1);
    int *squares = next_path(fields, attempt->grid, &attempt->length);
    for (int i = 0; !fields->spoilt && i < attempt->length; i++)
        attempt->cursor = attempt->squares[i] = (uint16_t)squares[i];
    if (!fields->spoilt)
        attempt_judge(attempt);
    free(squares);
}

static void restore_solution(struct fields *fields, struct knight *knight)
{
    struct grid grid = next_grid(fields, GRID_MAX_SQUARES);
    bool closed = fields_int(fields, 0, 1);
    int start = fields_int(fields, 0, grid_area(grid) - 1);
    int length;
    int *squares = next_path(fields, grid, &length);
    struct tour tour = {0};
    fields->spoilt |= grid_obstacle(grid, start, closed) || (length && length != grid_area(grid));
    if (!fields->spoilt && length)
        tour_from_path(&tour, grid, squares);
    if (!fields->spoilt && (length || tour_build(&tour, grid, start, closed, NULL, fields->error)))
        knight_set_solution(knight, &tour, closed, length);
    free(squares);
}

static void restore_tally(struct fields *fields, struct tally *tally)
{
    tally->grid = next_grid(fields, GRID_MAX_SQUARES);
    tally->closed = fields_int(fields, 0, 1);
    tally->count = label_printf("%s", fields->rest);
}

bool knight_restore_state(void *state, char *text, int version, struct error *error)
{
    struct knight *knight = state;
    (void)version;
    for (char *line; (line = string_split(&text, '\n'));) {
        struct fields fields = {line, false, error};
        const char *key = fields_word(&fields);
        if (string_equal(key, "search") || string_equal(key, "route"))
            restore_moment(&fields, *key == 's' ? &knight->search : &knight->route);
        else if (string_equal(key, "play"))
            restore_attempt(&fields, &knight->attempt);
        else if (string_equal(key, "tour"))
            restore_solution(&fields, knight);
        else if (string_equal(key, "speed"))
            knight->speed = fields_int(&fields, 0, SPEEDS - 1);
        else if (string_equal(key, "path"))
            knight->as_path = fields_int(&fields, 0, 1);
        else if (string_equal(key, "count") && knight->tally_count < COUNTS_KEPT)
            restore_tally(&fields, &knight->tallies[knight->tally_count++]);
        else
            fields.spoilt = *key;
        if (fields.spoilt)
            return fail(error, "its %.20s is not valid", key);
    }
    return true;
}
