/* A command is "[%", a name, blanks, its operands between commas, and "]". */
#include "engine/chess/embedded.h"

#include "base/names.h"
#include "engine/chess/think.h"

#include <math.h>
#include <string.h>

#define COMMAND_NAMES "eval|clk|csl|cal"
enum command_name { EVAL, CLK, CSL, CAL };

struct embedded {
    const char *start, *operands, *end; /* the end is past the bracket */
    int name;
};

/* The next one that is known here. */
static bool find_command(const char *from, struct embedded *command)
{
    for (const char *start; (start = strstr(from, "[%")); from = start + 1) {
        const char *name = start + strlen("[%");
        const char *end = name + strcspn(name, "[]");
        int length = (int)word_length(name, "[]");
        int known = choice_index(COMMAND_NAMES, label_printf("%.*s", length, name).text);
        if (known < 0 || *end != ']')
            continue;
        *command = (struct embedded){
            .start = start, .operands = skip_blanks(name + length), .end = end + 1, .name = known};
        return true;
    }
    return false;
}

static struct label next_operand(const char **cursor)
{
    const char *start = skip_blanks(*cursor);
    int length = (int)word_length(start, ",]");
    *cursor = skip_blanks(start + length);
    *cursor += **cursor == ',';
    return label_printf("%.*s", length, start);
}

/* "1:02:03.4", or with fewer fields. */
static bool read_time(struct embedded command, double *seconds)
{
    enum { MOST_FIELDS = 3, LARGEST_FIELD = 100000 };
    struct label operand = next_operand(&command.operands);
    char *rest = operand.text;
    *seconds = 0;
    for (int i = 0; rest; i++) {
        double number;
        if (i == MOST_FIELDS ||
            !string_to_double(string_split(&rest, ':'), 0, LARGEST_FIELD, &number))
            return false;
        *seconds = 60 * *seconds + number;
    }
    return true;
}

/* "0.18" in pawns, or "#-3"; the depth may follow. */
static bool read_value(struct embedded command, int mover, struct variation *value)
{
    enum { HIGHEST = 1000 };
    struct label operand = next_operand(&command.operands);
    bool is_mate = *operand.text == '#';
    double number;
    if (!string_to_double(operand.text + is_mate, -HIGHEST, HIGHEST, &number))
        return false;
    if (mover == BLACK)
        number = -number;
    *value = (struct variation){.score = (int)lround(100 * number)};
    if (is_mate) {
        value->mate = (int)number;
        value->score = number > 0 ? 100 * HIGHEST : -100 * HIGHEST;
    }
    value->chance = chess_chance(value->score);
    return true;
}

/* "Gf7" or "Rf3f7". */
static bool read_mark(const char *text, bool is_arrow, struct board_mark *mark)
{
    static const char *const colours[] = {"green", "red", "yellow", "blue"};
    int colour = letter_index("GRYB", *text);
    if (colour < 0 || strlen(text) != (is_arrow ? strlen("Rf3f7") : strlen("Gf7")))
        return false;
    *mark = (struct board_mark){.colour = colours[colour],
                                .from = square_named(text + 1),
                                .to = square_named(text + strlen(text) - 2)};
    return mark->from != OFF_BOARD && mark->to != OFF_BOARD;
}

/* Adds them to so many, and returns the new count; or -1 unless they can all be read. */
static int read_marks(struct embedded command, struct board_mark *marks, int count)
{
    for (const char *at = command.operands; at < command.end - 1; count++)
        if (count == MAX_BOARD_MARKS ||
            !read_mark(next_operand(&at).text, command.name == CAL, &marks[count]))
            return -1;
    return count;
}

static bool is_readable(struct embedded command)
{
    struct board_mark marks[MAX_BOARD_MARKS];
    struct variation value;
    double seconds;
    if (command.name == EVAL)
        return read_value(command, WHITE, &value);
    if (command.name == CLK)
        return read_time(command, &seconds);
    return read_marks(command, marks, 0) >= 0;
}

int embedded_marks(const char *comment, struct board_mark marks[MAX_BOARD_MARKS])
{
    int count = 0;
    for (struct embedded command; find_command(comment, &command); comment = command.end)
        if (command.name == CSL || command.name == CAL)
            count = max_int(read_marks(command, marks, count), count);
    return count;
}

bool embedded_time(const char *comment, double *seconds)
{
    for (struct embedded command; find_command(comment, &command); comment = command.end)
        if (command.name == CLK && read_time(command, seconds))
            return true;
    return false;
}

struct label embedded_clock(double seconds)
{
    enum { MINUTE = 60, HOUR = 3600 };
    long whole = (long)ceil(seconds);
    return label_printf("[%%clk %ld:%02ld:%02ld]", whole / HOUR, whole % HOUR / MINUTE,
                        whole % MINUTE);
}

bool embedded_value(const char *comment, int mover, struct variation *value)
{
    for (struct embedded command; find_command(comment, &command); comment = command.end)
        if (command.name == EVAL && read_value(command, mover, value))
            return true;
    return false;
}

void embedded_strip(const char *comment, struct text *out)
{
    for (struct embedded command; find_command(comment, &command);) {
        bool is_taken = is_readable(command);
        text_add_bytes(out, comment, (size_t)((is_taken ? command.start : command.end) - comment));
        comment = is_taken ? skip_blanks(command.end) : command.end;
    }
    text_add(out, comment);
    text_trim_end(out);
}

void embedded_keep(const char *old, struct text *text)
{
    unsigned replaced = 0;
    struct embedded command;
    for (const char *at = text_string(text); find_command(at, &command); at = command.end)
        replaced |= 1U << command.name;
    for (; find_command(old, &command); old = command.end) {
        if (replaced >> command.name & 1 || !is_readable(command))
            continue;
        text_separate(text, " ");
        text_add_bytes(text, command.start, (size_t)(command.end - command.start));
    }
}
