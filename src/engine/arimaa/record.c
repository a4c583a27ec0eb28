#include "engine/arimaa/record.h"

#include "base/shared.h"
#include "engine/arimaa/notation.h"

#include <stdlib.h>
#include <string.h>

enum { DIAGRAM_LINES = 11, MAX_RETURNS = 2000, TURNS_FOR_ONE_RETURN = 1000, MAX_TAGS = 200 };
static const char variation_word[] = "variation";

static bool is_short_position(const char *line)
{
    if (arimaa_read_turn_number(line, &line) < 0)
        line = letter_index("GSWB", *line) >= 0 ? skip_blanks(line + 1) : "";
    return *line == '[';
}

bool arimaa_looks_like(const char *text)
{
    text = skip_blanks(text);
    return is_short_position(text) || string_starts(text, "[Gold ") ||
           arimaa_read_turn_number(text, &text) >= 0;
}

/* A row of the game archive has all its turns in one column, with \n between them. */
static bool take_archive_row(const char *line, struct text *text)
{
    const char *moves = strstr(line, "\t1w ");
    moves = moves ? moves : strstr(line, "\t1g ");
    if (!moves && !strstr(line, "\\n"))
        return false;
    for (moves = moves ? moves + 1 : line; *moves && *moves != '\t'; moves++) {
        bool breaks = moves[0] == '\\' && moves[1] == 'n';
        text_add_char(text, (char)(breaks ? '\n' : *moves));
        moves += breaks;
    }
    text_add_char(text, '\n');
    return true;
}

bool arimaa_split(struct source *source, struct record *record)
{
    struct text *text = &record->text;
    bool has_play = false;
    bool goes_back = false;
    bool after_gap = false;
    for (const char *line; (line = source_line(source));) {
        const char *start = skip_blanks(line);
        const char *rest;
        int ply = arimaa_read_turn_number(start, &rest);
        bool is_note = *start == '#' || *start == '[';
        if (!text->length && (!*start || string_starts(line, "id\t")))
            continue;
        if (has_play && (*start == '[' || is_short_position(start) ||
                         (!goes_back && ((!ply && *rest) || (after_gap && ply >= 0 && !*rest))))) {
            source_unread_rest(source, line);
            return true;
        }
        if (!text->length) {
            record->start = source_place_in_line(source, line);
            record->line = source_line_number(source);
        }
        if ((record->is_excerpt = !has_play && !is_note && take_archive_row(line, text)))
            return true;
        if (text->length <= RECORD_MAX_BYTES)
            text_printf(text, "%s\n", line);
        has_play |= *start && !is_note;
        goes_back = string_starts(start, variation_word) || string_find(start, "takeback");
        after_gap = !*start;
    }
    return text->length;
}

void arimaa_set_start(struct tree *tree, const struct arimaa_position *position)
{
    tree_set_tag(
        tree, POSITION_TAG,
        label_printf("%d%s", position->ply / 2 + 1, arimaa_short_position(&position->board).text)
            .text);
}

struct reader {
    struct tree *tree;
    struct error *error;
    struct arimaa_position *position; /* shared */
    int node;
    bool in_variation; /* the next turn may go back */
    bool is_ours;
    int returns;
    char *rest; /* the lines to come */
    long line;
    struct text comment;
    int comment_lines;
};

static void end_comment(struct reader *reader)
{
    struct text *comment = &reader->comment;
    while (comment->length && comment->data[comment->length - 1] == '\n')
        text_truncate(comment, comment->length - 1);
    if (reader->comment_lines)
        tree_set_note(reader->tree, reader->node, NOTE_COMMENT, text_string(comment));
    text_truncate(comment, 0);
    reader->comment_lines = 0;
}

static bool go_to(struct reader *reader, int node)
{
    shared_release(reader->position);
    reader->position = rules_position_at(&arimaa_rules, reader->tree, reader->node = node);
    /* Each return replays the game, so one from very far into it counts for more. */
    reader->returns += 1 + tree_depth(reader->tree, node) / TURNS_FOR_ONE_RETURN;
    return reader->returns <= MAX_RETURNS || reader->is_ours ||
           fail(reader->error, "it is past the limit of %d variations", MAX_RETURNS);
}

static bool read_tag(struct reader *reader, char *line)
{
    char *open = strchr(line, '"');
    char *close = strrchr(line, '"');
    if (open == close || !string_equal(close, "\"]") || !is_letter(line[1]))
        return fail(reader->error, "a tag is written [Name \"value\"]");
    *open = *close = '\0';
    const char *name = string_trim(line + 1);
    if (string_same(name, POSITION_TAG))
        return fail(reader->error, "a position stands on a line of its own, not in a tag");
    tree_set_tag(reader->tree, name, open + 1);
    return reader->tree->tag_count <= MAX_TAGS || reader->is_ours ||
           fail(reader->error, "it is past the limit of %d tags", MAX_TAGS);
}

/* False at the end. */
static bool skip_blank_lines(struct reader *reader)
{
    for (; reader->rest && reader->rest[strspn(reader->rest, " \t")] == '\n'; reader->line++)
        string_split(&reader->rest, '\n');
    return reader->rest;
}

static bool read_start(struct reader *reader, const char *line, int more_lines)
{
    struct arimaa_position start;
    struct text text = {0};
    text_add(&text, line);
    for (; more_lines && skip_blank_lines(reader) &&
           strchr("+12345678a", *skip_blanks(reader->rest)) &&
           arimaa_read_turn_number(skip_blanks(reader->rest), &line) < 0;
         more_lines--, reader->line++)
        text_printf(&text, "\n%s", string_split(&reader->rest, '\n'));
    bool good = reader->tree->count == 1
                    ? arimaa_read_position(text.data, &start, reader->error)
                    : fail(reader->error, "a position must come before the turns");
    text_free(&text);
    if (good)
        arimaa_set_start(reader->tree, &start);
    return good && go_to(reader, TREE_ROOT);
}

static bool read_turn(struct reader *reader, int ply, const char *steps)
{
    struct tree *tree = reader->tree;
    int back = reader->position->ply - ply;
    board_move move;
    if (reader->in_variation && back > 0 && !go_to(reader, tree_walk(tree, reader->node, -back)))
        return false;
    reader->in_variation = false;
    if (!*steps || string_same(steps, "resigns"))
        return true;
    if (ply != reader->position->ply)
        return fail(reader->error, "the next turn is %s",
                    arimaa_turn_number(reader->position).text);
    if (string_same(steps, "takeback") && reader->node != TREE_ROOT) {
        tree_cut(tree, reader->node);
        return go_to(reader, tree->nodes[reader->node].parent);
    }
    if (!arimaa_read_move(reader->position, steps, &move, reader->error))
        return fail_at(reader->error, "%s", arimaa_turn_number(reader->position).text);
    arimaa_advance(reader->position, move);
    return (reader->node = tree_add(tree, reader->node, move)) != NO_NODE ||
           fail(reader->error, "it is past the limit of %d turns", TREE_MAX_NODES);
}

static bool read_line(struct reader *reader, char *line)
{
    const char *steps;
    if (*line == '#') {
        text_printf(&reader->comment, "%s%s", reader->comment_lines++ ? "\n" : "",
                    line + 1 + (line[1] == ' '));
        return true;
    }
    if (!*line)
        return true;
    end_comment(reader);
    int ply = arimaa_read_turn_number(line, &steps);
    if (*line == '[')
        return read_tag(reader, line);
    if (is_short_position(line))
        return read_start(reader, line, 0);
    if (reader->rest && *skip_blanks(reader->rest) == '+')
        return read_start(reader, line, DIAGRAM_LINES);
    if (!line[strspn(line, "?!")]) {
        tree_set_note(reader->tree, reader->node, NOTE_MARKS, label_printf("%.2s", line).text);
        return true;
    }
    if (string_same(line, variation_word))
        return reader->in_variation = true;
    return ply >= 0 ? read_turn(reader, ply, steps)
                    : fail(reader->error, "expected a turn such as 2g Ee2n, not '%.20s'", line);
}

bool arimaa_parse(struct record *record, struct tree *tree, struct error *error)
{
    struct text copy = text_copy(&record->text);
    struct reader reader = {tree, error, .is_ours = record->is_ours, .rest = copy.data,
                            .line = record->error_line};
    bool good = go_to(&reader, TREE_ROOT);
    for (char *line; good && (line = string_split(&reader.rest, '\n')); reader.line++) {
        record->error_line = reader.line;
        good = read_line(&reader, string_trim(line));
    }
    end_comment(&reader);
    shared_release(reader.position);
    text_free(&reader.comment);
    text_free(&copy);
    return good;
}

static void write_notes(const struct tree *tree, int node, struct text *out)
{
    const char *comment = tree_note(tree, node, NOTE_COMMENT);
    if (*tree_note(tree, node, NOTE_MARKS))
        text_printf(out, "%s\n", tree_note(tree, node, NOTE_MARKS));
    for (size_t length; *comment; comment += length + (comment[length] == '\n'))
        text_printf(out, "# %.*s\n", (int)(length = strcspn(comment, "\n")), comment);
}

void arimaa_write(const struct tree *tree, struct text *out)
{
    const struct tree_node *nodes = tree->nodes;
    struct arimaa_position *position = rules_position_at(&arimaa_rules, tree, TREE_ROOT);
    for (int i = 0; i < tree->tag_count; i++)
        if (*tree->tags[i].value && !string_equal(tree->tags[i].name, POSITION_TAG))
            text_printf(out, "[%s \"%s\"]\n", tree->tags[i].name, tree->tags[i].value);
    if (*tree_tag(tree, POSITION_TAG))
        arimaa_long_position(position, out);
    else if (nodes[TREE_ROOT].child == NO_NODE)
        text_add(out, "1g\n");
    write_notes(tree, TREE_ROOT, out);
    for (int node = nodes[TREE_ROOT].child; node != NO_NODE;) {
        text_printf(out, "%s %s\n", arimaa_turn_number(position).text,
                    arimaa_name_move(position, nodes[node].move).text);
        write_notes(tree, node, out);
        arimaa_advance(position, nodes[node].move);
        if (nodes[node].child != NO_NODE) {
            node = nodes[node].child;
            continue;
        }
        while (node != TREE_ROOT && nodes[node].sibling == NO_NODE)
            node = nodes[node].parent;
        if ((node = nodes[node].sibling) != NO_NODE) {
            text_printf(out, "%s\n", variation_word);
            shared_release(position);
            position = rules_position_at(&arimaa_rules, tree, nodes[node].parent);
        }
    }
    text_add_char(out, '\n');
    shared_release(position);
}
