/* Finds where one game of a PGN file ends, without reading its moves. */
#include "engine/chess/fen.h"
#include "engine/chess/pgn.h"

#include <string.h>

struct splitter {
    bool has_event, has_tags, has_moves, has_result;
    bool in_comment;
    int nesting;
};

int pgn_result_length(const char *text)
{
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2", "½-½", "1/2", "*"};
    if (!strchr("01*\xC2", *text))
        return 0;
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        size_t length = strlen(results[i]);
        if (strncmp(text, results[i], length) == 0 && strchr(" \t\n{;)[", text[length]))
            return (int)length;
    }
    return 0;
}

/* Returns where the next game starts in this line, or NULL. */
static const char *scan_moves(struct splitter *splitter, const char *at)
{
    while (*at) {
        if (splitter->in_comment) {
            at += strcspn(at, "}");
            splitter->in_comment = !*at;
            at += *at == '}';
        } else if (*at == ';') {
            break;
        } else if (strchr("{() \t", *at)) {
            splitter->in_comment = *at == '{';
            splitter->nesting += (*at == '(') - (*at == ')');
            at++;
        } else if (splitter->has_result) {
            return at;
        } else {
            int result = splitter->nesting > 0 ? 0 : pgn_result_length(at);
            splitter->has_moves = true;
            splitter->has_result = result;
            at += result ? (size_t)result : strcspn(at, "{(); \t");
        }
    }
    return NULL;
}

const char *pgn_scan_value(const char *at, struct text *value)
{
    /* Quotes inside a value often go unescaped, so only one before the bracket ends it. */
    for (; *at && *at != '\n' && (*at != '"' || at[1 + strspn(at + 1, " \t")] != ']'); at++) {
        bool ends_value = at[1] == '"' && at[2] == ']' && (at[3] == '\n' || !at[3]);
        at += *at == '\\' && (at[1] == '"' || at[1] == '\\') && !ends_value;
        if (value)
            text_add_char(value, *at);
    }
    return at;
}

/* Returns what follows the tags at the start of a line. */
static const char *skip_tags(const char *at)
{
    while (*(at = skip_blanks(at)) == '[') {
        at += strcspn(at, "\"");
        at = pgn_scan_value(at + (*at == '"'), NULL);
        at = *at ? strchr(at, ']') + 1 : at;
    }
    return at;
}

static const char *scan_line(struct splitter *splitter, const char *line)
{
    const char *start = skip_blanks(line);
    bool is_event = string_starts(start, "[Event \"");
    /* A comment that was never closed must not swallow the games after it. */
    if (is_event && (splitter->has_event || (splitter->in_comment && splitter->has_moves)))
        return line;
    if (*line == '%' && !splitter->in_comment)
        return NULL;
    if (*start == '[' && !splitter->in_comment) {
        if (splitter->has_moves)
            return line;
        splitter->has_event |= is_event;
        splitter->has_tags = true;
        start = skip_tags(start);
    }
    return scan_moves(splitter, start);
}

bool pgn_split(struct source *source, struct record *record)
{
    struct splitter splitter = {0};
    struct text *text = &record->text;
    for (const char *line; (line = source_line(source));) {
        if (!text->length && !*skip_blanks(line))
            continue;
        if (!text->length) {
            record->start = source_place_in_line(source, line);
            record->line = source_line_number(source);
        }
        bool is_position = !text->length && fen_looks_like(line);
        const char *next = is_position ? NULL : scan_line(&splitter, line);
        if (next != line && text->length <= RECORD_MAX_BYTES) {
            text_add_bytes(text, line, next ? (size_t)(next - line) : strlen(line));
            text_add_char(text, '\n');
        }
        if (next)
            source_unread_rest(source, next);
        if (next || is_position)
            return true;
    }
    return splitter.has_tags || splitter.has_moves;
}
