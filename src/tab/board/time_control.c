/* Reads a time control as each game's players write it, and names it as their records do. */
#include "base/alloc.h"
#include "tab/board/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SECOND = 1, MINUTE = 60, HOUR = 3600, DAY = 86400 };
static const double shortest_time = 0.5;

/* "90", in the unit given; "1h30m" or "45s"; or "1:30", in that unit and its sixtieths. */
static bool read_time(const char *text, double unit, double *seconds)
{
    static const double units[] = {SECOND, MINUTE, HOUR, DAY};
    *seconds = 0;
    if (!text || !*(text = skip_blanks(text)))
        return false;
    while (*text) {
        int length = (int)strspn(text, "0123456789.");
        int letter = letter_index("SMHD", text[length]);
        double number;
        if (!string_to_double(label_printf("%.*s", length, text).text, 0, DAY, &number))
            return false;
        *seconds += number * (letter >= 0 ? units[letter] : unit);
        if (letter > 0)
            unit = units[letter - 1];
        else
            unit /= MINUTE;
        text = skip_blanks(text + length + (letter >= 0 || text[length] == ':'));
    }
    return *seconds <= DAY;
}

static bool read_count(char *text, int *count)
{
    return string_to_int(string_trim(text), 1, CLOCK_MOST_COUNT, count);
}

/* "90+30", or "90". */
static bool read_stage(char *text, double *main, double *increment)
{
    return read_time(string_split(&text, '+'), MINUTE, main) && *main >= shortest_time &&
           (!text || read_time(text, SECOND, increment));
}

static bool read_fischer(char *text, struct time_control *control)
{
    if (!strchr(text, '/'))
        return read_stage(text, &control->main, &control->increment);
    return read_count(string_split(&text, '/'), &control->count) &&
           read_stage(string_split(&text, ':'), &control->main, &control->increment) &&
           (!text || read_stage(text, &control->later, &control->later_increment));
}

/* "10+5x30" or "10+25/5"; there need be no main time. */
static bool read_overtime(char *text, char sign, struct time_control *control)
{
    control->kind = sign == 'x' ? CLOCK_BYO_YOMI : CLOCK_CANADIAN;
    if (strchr(text, '+') && !read_time(string_split(&text, '+'), MINUTE, &control->main))
        return false;
    return read_count(string_split(&text, sign), &control->count) &&
           read_time(text, sign == 'x' ? SECOND : MINUTE, &control->period) &&
           control->period >= shortest_time;
}

/* The clock has no limit for the whole game, so that field can only be 0. */
static bool read_arimaa(char *text, struct time_control *control)
{
    double percent = 100;
    double whole_game = 0;
    control->kind = CLOCK_ARIMAA;
    bool good = read_time(string_split(&text, '/'), MINUTE, &control->increment) &&
                read_time(string_split(&text, '/'), MINUTE, &control->main) &&
                (!text || string_to_double(string_split(&text, '/'), 0, 100, &percent)) &&
                (!text || read_time(string_split(&text, '/'), MINUTE, &control->most_reserve)) &&
                (!text || read_time(string_split(&text, '/'), HOUR, &whole_game)) &&
                (!text || read_time(text, MINUTE, &control->most_turn));
    control->share = percent / 100;
    return good && whole_game <= 0 && control->increment + control->main >= shortest_time;
}

bool time_control_parse(const char *text, bool has_reserve, struct time_control *control)
{
    char *copy = string_lower(alloc_string(text));
    const char *plus = strchr(copy, '+');
    const char *slash = strchr(copy, '/');
    bool good;
    *control = (struct time_control){.kind = CLOCK_FISCHER};
    if (slash && has_reserve)
        good = read_arimaa(copy, control);
    else if (strchr(copy, 'x'))
        good = read_overtime(copy, 'x', control);
    else if (slash && plus && plus < slash)
        good = read_overtime(copy, '/', control);
    else
        good = read_fischer(copy, control);
    free(copy);
    return good;
}

static struct label stage_name(double main, double increment)
{
    return increment > 0 ? label_printf("%g+%g", main, increment) : label_printf("%g", main);
}

struct label time_control_name(const struct time_control *control)
{
    struct label first = stage_name(control->main, control->increment);
    if (control->kind == CLOCK_BYO_YOMI)
        return label_printf("%dx%g byo-yomi", control->count, control->period);
    if (control->kind == CLOCK_CANADIAN)
        return label_printf("%d/%g Canadian", control->count, control->period);
    if (control->later > 0)
        return label_printf("%d/%s:%s", control->count, first.text,
                            stage_name(control->later, control->later_increment).text);
    return control->count ? label_printf("%d/%s", control->count, first.text) : first;
}

static struct label time_with_unit(double seconds)
{
    if (seconds <= 0)
        return (struct label){"0"};
    return fmod(seconds, MINUTE) > 0 ? label_printf("%gs", seconds)
                                     : label_printf("%gm", seconds / MINUTE);
}

struct label time_control_arimaa_name(const struct time_control *control)
{
    if (control->kind != CLOCK_ARIMAA)
        return (struct label){""};
    return label_printf("%s/%s/%g/%s/0/%s", time_with_unit(control->increment).text,
                        time_with_unit(control->main).text, 100 * control->share,
                        time_with_unit(control->most_reserve).text,
                        time_with_unit(control->most_turn).text);
}
