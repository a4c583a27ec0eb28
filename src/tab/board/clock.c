/* Running the clock. */
#include "tab/board/clock.h"

#include "base/numbers.h"
#include "base/task.h"

#include <math.h>

/* The most for one turn of Arimaa. */
static double allowance(const struct time_control *control, double reserve)
{
    double all = control->increment + reserve;
    return control->most_turn > 0 ? fmin(all, control->most_turn) : all;
}

static double overtime(const struct time_control *control)
{
    return control->kind == CLOCK_BYO_YOMI ? control->count * control->period : control->period;
}

void clock_restart(struct game_clock *clock, int side)
{
    const struct time_control *control = &clock->control;
    clock->left[side] = control->kind == CLOCK_ARIMAA ? allowance(control, control->main)
                                                      : control->main + overtime(control);
    clock->reserve[side] = control->main;
    clock->made[side] = 0;
}

struct game_clock clock_set(struct time_control control)
{
    struct game_clock clock = {.control = control};
    for (int side = 0; side < 2; side++)
        clock_restart(&clock, side);
    return clock;
}

bool clock_is_on(const struct game_clock *clock)
{
    return clock->control.main > 0 || clock->control.kind != CLOCK_FISCHER;
}

bool clock_is_in_force(const struct game_clock *clock)
{
    return clock_is_on(clock) && !clock->has_fallen;
}

double clock_left(const struct game_clock *clock, int side, bool to_move)
{
    return fmax(clock->left[side] - (to_move && clock->since > 0 ? clock_now() - clock->since : 0),
                0);
}

void clock_pause(struct game_clock *clock, int mover)
{
    clock->left[mover] = clock_left(clock, mover, true);
    clock->since = 0;
}

static bool is_in_last_stage(const struct game_clock *clock, int side)
{
    return clock->control.later > 0 && clock->made[side] >= clock->control.count;
}

static double increment_of(const struct game_clock *clock, int side)
{
    return is_in_last_stage(clock, side) ? clock->control.later_increment
                                         : clock->control.increment;
}

static void end_fischer_turn(struct game_clock *clock, int side)
{
    const struct time_control *control = &clock->control;
    clock->left[side] += increment_of(clock, side);
    if (!control->count || is_in_last_stage(clock, side) || ++clock->made[side] < control->count)
        return;
    if (control->later > 0) {
        clock->left[side] += control->later;
        return;
    }
    clock->left[side] += control->main;
    clock->made[side] = 0;
}

/* The period under way starts again, and those that ran out are gone. */
static void end_byo_yomi_turn(struct game_clock *clock, int side)
{
    const struct time_control *control = &clock->control;
    if (clock->left[side] < overtime(control))
        clock->left[side] = control->period * ceil(clock->left[side] / control->period);
}

static void end_canadian_turn(struct game_clock *clock, int side)
{
    const struct time_control *control = &clock->control;
    if (clock->left[side] > control->period || ++clock->made[side] < control->count)
        return;
    clock->left[side] = control->period;
    clock->made[side] = 0;
}

/* What is left of the turn's own time; negative once it is drawing on the reserve. */
static double unused_time(const struct game_clock *clock, int side, double left)
{
    double used = allowance(&clock->control, clock->reserve[side]) - left;
    return clock->control.increment - used;
}

static void end_arimaa_turn(struct game_clock *clock, int side)
{
    const struct time_control *control = &clock->control;
    double unused = unused_time(clock, side, clock->left[side]);
    double before = clock->reserve[side];
    double after = before + (unused > 0 ? control->share * unused : unused);
    /* A reserve that began above the limit is not cut down to it. */
    if (control->most_reserve > 0)
        after = fmin(after, fmax(before, control->most_reserve));
    clock->reserve[side] = fmax(after, 0);
    clock->left[side] = allowance(control, clock->reserve[side]);
}

void clock_press(struct game_clock *clock, int mover)
{
    static void (*const end_turn[])(struct game_clock *,
                                    int) = {[CLOCK_FISCHER] = end_fischer_turn,
                                            [CLOCK_BYO_YOMI] = end_byo_yomi_turn,
                                            [CLOCK_CANADIAN] = end_canadian_turn,
                                            [CLOCK_ARIMAA] = end_arimaa_turn};
    if (!clock_is_in_force(clock))
        return;
    clock_pause(clock, mover);
    end_turn[clock->control.kind](clock, mover);
    clock->since = clock_now();
}

void clock_allot(const struct game_clock *clock, int mover, struct effort *effort)
{
    const struct time_control *control = &clock->control;
    double left = clock_left(clock, mover, true);
    double main = left - overtime(control);
    if (control->kind == CLOCK_FISCHER) {
        int to_go = is_in_last_stage(clock, mover) ? 0 : control->count - clock->made[mover];
        effort_from_clock(effort, left, increment_of(clock, mover), to_go);
    } else if (control->kind == CLOCK_ARIMAA) {
        effort_from_clock(effort, left, control->increment, 0);
    } else if (control->kind == CLOCK_CANADIAN && main <= 0) {
        effort_from_clock(effort, left, 0, control->count - clock->made[mover]);
    } else {
        /* Overtime is worth an increment, as long as no period is let run out. */
        double each =
            control->kind == CLOCK_CANADIAN ? control->period / control->count : control->period;
        effort_from_clock(effort, fmin(fmax(main, 0) + each, left), each, 0);
    }
}

struct label clock_digits(double seconds)
{
    enum { MINUTE = 60, HOUR = 3600 };
    long whole = (long)ceil(seconds);
    if (whole >= HOUR)
        return label_printf("%ld:%02ld:%02ld", whole / HOUR, whole % HOUR / MINUTE, whole % MINUTE);
    return label_printf("%ld:%02ld", whole / MINUTE, whole % MINUTE);
}

struct clock_reading clock_read(const struct game_clock *clock, int side, bool to_move)
{
    const struct time_control *control = &clock->control;
    double left = clock_left(clock, side, to_move);
    double main = left - overtime(control);
    if (control->kind == CLOCK_FISCHER) {
        bool is_counting = control->count && !is_in_last_stage(clock, side);
        return (struct clock_reading){left, is_counting ? control->count - clock->made[side] : 0};
    }
    if (control->kind == CLOCK_ARIMAA || main > 0)
        return (struct clock_reading){main, 0};
    if (control->kind == CLOCK_CANADIAN)
        return (struct clock_reading){left, control->count - clock->made[side]};
    int periods = max_int((int)ceil(left / control->period), 1);
    return (struct clock_reading){left - (periods - 1) * control->period, periods};
}

void clock_put_back(struct game_clock *clock, int side, struct clock_reading reading, int moves)
{
    const struct time_control *control = &clock->control;
    int count = min_int(reading.count, control->count);
    clock->left[side] = reading.seconds;
    clock->made[side] = 0;
    if (control->kind == CLOCK_FISCHER && control->count)
        clock->made[side] =
            control->later > 0 ? min_int(moves, control->count) : moves % control->count;
    else if (!count)
        clock->left[side] += overtime(control);
    else if (control->kind == CLOCK_BYO_YOMI)
        clock->left[side] += (count - 1) * control->period;
    else
        clock->made[side] = control->count - count;
}

void clock_limit_reserve(struct game_clock *clock, int side, int turns)
{
    const struct time_control *control = &clock->control;
    double most = control->main + turns * control->share * control->increment;
    clock->reserve[side] = fmin(clock->reserve[side], most);
    clock->left[side] = allowance(control, clock->reserve[side]);
}

struct label clock_face(const struct game_clock *clock, int side, bool to_move)
{
    struct clock_reading reading = clock_read(clock, side, to_move);
    if (clock->control.kind == CLOCK_ARIMAA) {
        double unused = unused_time(clock, side, reading.seconds);
        double reserve = fmax(clock->reserve[side] + fmin(unused, 0), 0);
        return label_printf("%s+%s", clock_digits(fmax(unused, 0)).text,
                            clock_digits(reserve).text);
    }
    struct label digits = clock_digits(reading.seconds);
    if (!reading.count)
        return digits;
    return label_printf(clock->control.kind == CLOCK_BYO_YOMI ? "%s (%d)" : "%s/%d", digits.text,
                        reading.count);
}
