/* Reads SGF without recursion, since some servers nest a variation for every move. */
#include "base/alloc.h"
#include "engine/go/sgf.h"

#include <stdlib.h>
#include <string.h>

static const char tag_names[] =
    " AN AP BR BT CP DT EV GC GN HA KM " GO_KO_TAG " ON OT PB PC PW RE RO RU SO ST SZ TM US WR WT ";

/* Where a variation began. */
struct fork {
    int node;
    uint8_t colours[GO_POINTS];
};

struct reader {
    struct record *record;
    struct tree *tree;
    struct error *error;
    const char *at;
    int node; /* NO_NODE before the root */
    struct go_board board;
    struct fork *forks;
    int depth, deepest;
    struct text value, marks, comment;
};

/* Returns where the game ends in this line, or NULL if it goes on. */
static const char *scan_line(const char *at, int *depth, bool *in_value)
{
    for (; *at; at++) {
        if (*in_value) {
            *in_value = *at != ']';
            at += *at == '\\' && at[1];
        } else if (*at == '[') {
            *in_value = true;
        } else if ((*at == '(' || *at == ')') && !(*depth += *at == '(' ? 1 : -1)) {
            return at + 1;
        }
    }
    return NULL;
}

/* Text between games, such as a mail's header, is passed over. */
static const char *find_start(const char *line)
{
    while ((line = strchr(line, '(')) && *skip_blanks(line + 1) && *skip_blanks(line + 1) != ';')
        line++;
    return line;
}

/* The text before CA is in a set that is not known yet, where a byte of a character may look like ]
 * or \. So the root is not parsed: it is taken to last until the first move. */
void sgf_heed_encoding(struct source *source)
{
    enum { MAX_ROOT_BYTES = 1 << 20 };
    struct label name = {""};
    if (!source_awaits_encoding(source))
        return;
    source_hold(source);
    size_t bytes = 0;
    for (const char *line; !*name.text && bytes < MAX_ROOT_BYTES && (line = source_line(source));) {
        const char *at = line;
        for (; *at && !*name.text && strncmp(at, ";B[", 3) != 0 && strncmp(at, ";W[", 3) != 0; at++)
            if (strncmp(at, "CA[", 3) == 0 && (at == line || at[-1] < 'A' || at[-1] > 'Z'))
                name = label_printf("%.*s", min_int((int)strcspn(at + 3, "]"), 40), at + 3);
        bytes = *at ? MAX_ROOT_BYTES : bytes + strlen(line) + 1;
    }
    source_go_back(source);
    if (*string_trim(name.text))
        source_declare_encoding(source, string_trim(name.text));
}

bool sgf_split(struct source *source, struct record *record)
{
    struct text *text = &record->text;
    int depth = 0;
    bool in_value = false;

    for (const char *line; (line = source_line(source));) {
        if (!text->length && !(line = find_start(line)))
            continue;
        if (!text->length) {
            record->start = source_place_in_line(source, line);
            record->line = source_line_number(source);
        }
        const char *end = scan_line(line, &depth, &in_value);
        if (text->length <= RECORD_MAX_BYTES) {
            text_add_bytes(text, line, end ? (size_t)(end - line) : strlen(line));
            text_add_char(text, '\n');
        }
        if (end && *skip_blanks(end))
            source_unread_rest(source, end);
        if (end)
            return true;
    }
    return text->length;
}

static bool is_among(const char *names, const char *name)
{
    for (const char *at = names; *name && (at = strstr(at + 1, name));)
        if (at[-1] == ' ' && at[strlen(name)] == ' ')
            return true;
    return false;
}

static void warn(struct reader *reader, const char *message)
{
    if (!reader->record->warning.length)
        text_add(&reader->record->warning, message);
}

static bool read_size(struct reader *reader, char *text)
{
    const char *width = string_trim(string_split(&text, ':'));
    int size;
    if (!string_to_int(width, GO_MIN_SIZE, GO_MAX_SIZE, &size) ||
        (text && !string_equal(width, string_trim(text))))
        return fail(reader->error, "SZ must be a square board of %d to %d lines", GO_MIN_SIZE,
                    GO_MAX_SIZE);
    tree_set_tag(reader->tree, "SZ", label_printf("%d", size).text);
    go_clear(&reader->board, size);
    return true;
}

static bool read_root_property(struct reader *reader, const char *name)
{
    char *value = reader->value.length ? string_trim(reader->value.data) : (char[]){""};
    double komi;
    if (string_equal(name, "GM") && *value && !string_equal(value, "1"))
        return fail(reader->error, "GM[%.10s] is another game than Go", value);
    if (string_equal(name, "SZ"))
        return read_size(reader, value);
    if (string_equal(name, "KM") && *value &&
        !string_to_double(value, -GO_MAX_KOMI, GO_MAX_KOMI, &komi))
        warn(reader, label_printf("KM[%.20s] is no komi, and counts as 0", value).text);

    if (is_among(tag_names, name))
        tree_set_tag(reader->tree, name, value);
    return true;
}

static bool add_node(struct reader *reader)
{
    reader->node =
        reader->node == NO_NODE ? TREE_ROOT : tree_add(reader->tree, reader->node, GO_NO_MOVE);
    return reader->node != NO_NODE ||
           fail(reader->error, "it is past the limit of %d nodes", TREE_MAX_NODES);
}

static bool read_move(struct reader *reader, struct sgf_property move)
{
    struct go_board *board = &reader->board;
    int side = *move.name == 'W';
    const char *after = reader->at;
    reader->at = move.values;
    sgf_next_value(&move, &reader->value);
    const char *text = reader->value.length ? string_trim(reader->value.data) : "";
    int point = !*text || string_same(text, "tt") ? GO_PASS : sgf_read_point(text, board->size);
    if (point < 0 || (*text && text[2]))
        return fail(reader->error, "%s[%.10s] is no point of this board", move.name, text);
    if (point && board->colour[point] != GO_EMPTY)
        return fail(reader->error, "%s[%s]: %s is occupied", move.name, text,
                    go_vertex(point).text);
    if (point && go_is_suicide(board, point, side))
        warn(reader, label_printf("%s[%s] is a suicide", move.name, text).text);
    go_set_mover(board, side);
    go_play(board, point);
    reader->tree->nodes[reader->node].move = go_move(point, side);
    reader->at = after;
    return true;
}

static bool check_set_up(struct reader *reader)
{
    const char *marks = text_string(&reader->marks);
    struct sgf_property property;
    while (sgf_next_property(&marks, &property))
        while (is_among(" AB AW AE ", property.name) && sgf_next_value(&property, &reader->value)) {
            const char *text = skip_blanks(text_string(&reader->value));
            if (*text && (sgf_read_point(text, reader->board.size) < 0 ||
                          (text[2] == ':' && sgf_read_point(text + 3, reader->board.size) < 0)))
                return fail(reader->error, "%s[%.10s] is no point of this board", property.name,
                            text);
        }
    return true;
}

/* Sorts one property into the tags, the comment or the marks. */
static bool file_property(struct reader *reader, struct sgf_property property)
{
    if (string_equal(property.name, "C")) {
        while (sgf_next_value(&property, &reader->value)) {
            text_separate(&reader->comment, "\n");
            text_add(&reader->comment, text_string(&reader->value));
        }
        return true;
    }
    if (reader->node == TREE_ROOT &&
        (is_among(tag_names, property.name) || is_among(" GM FF CA ", property.name)))
        return sgf_next_value(&property, &reader->value) &&
               read_root_property(reader, property.name);
    text_printf(&reader->marks, "%s%.*s", property.name, (int)(property.end - property.values),
                property.values);
    return true;
}

static bool read_node(struct reader *reader)
{
    struct sgf_property property;
    struct sgf_property move = {0};
    text_truncate(&reader->marks, 0);
    text_truncate(&reader->comment, 0);
    if (!add_node(reader))
        return false;
    while (sgf_next_property(&reader->at, &property)) {
        bool is_move = is_among(" B W ", property.name);
        if (is_move && move.values)
            return fail(reader->error, "a node has two moves; a ; is missing");
        if (is_move)
            move = property;
        else if (!file_property(reader, property))
            return false;
    }
    if (property.values)
        return fail(reader->error, "the value of %s is cut short: it has no ]", property.name);
    if (!check_set_up(reader))
        return false;
    tree_set_note(reader->tree, reader->node, NOTE_COMMENT, text_string(&reader->comment));
    tree_set_note(reader->tree, reader->node, NOTE_MARKS, text_string(&reader->marks));
    /* The root of a tree has no move, so one that is given there gets a node of its own. */
    if (reader->node != TREE_ROOT && move.values && !read_move(reader, move))
        return false;
    sgf_set_up(&reader->board, text_string(&reader->marks));
    return reader->node != TREE_ROOT || !move.values ||
           (add_node(reader) && read_move(reader, move));
}

static bool open_variation(struct reader *reader)
{
    if (reader->depth == TREE_MAX_NODES || (reader->depth && reader->node == NO_NODE))
        return fail(reader->error, "a variation must start with a node, which starts with ;");
    if (reader->depth == reader->deepest)
        reader->forks = alloc_grow(reader->forks, (size_t)reader->deepest++, sizeof *reader->forks);
    struct fork *fork = &reader->forks[reader->depth++];
    fork->node = reader->node;
    memcpy(fork->colours, reader->board.colour, sizeof fork->colours);
    return true;
}

static void close_variation(struct reader *reader)
{
    const struct fork *fork = &reader->forks[--reader->depth];
    reader->node = fork->node;
    if (reader->depth && *skip_blanks(reader->at) != ')')
        go_arrange(&reader->board, fork->colours);
}

static bool read_game(struct reader *reader)
{
    do {
        char next = *(reader->at = skip_blanks(reader->at));
        if (!next)
            return fail(reader->error, "the record is cut short: %d ) %s missing", reader->depth,
                        reader->depth == 1 ? "is" : "are");
        if (!strchr(reader->depth ? "();" : "(", next))
            return fail(reader->error, "expected a property, ; or ) at '%.*s'",
                        min_int((int)strcspn(reader->at, "\n"), 16), reader->at);
        reader->at++;
        if (next == ')')
            close_variation(reader);
        else if (!(next == '(' ? open_variation(reader) : read_node(reader)))
            return false;
    } while (reader->depth);
    return true;
}

bool sgf_parse(struct record *record, struct tree *tree, struct error *error)
{
    const char *text = text_string(&record->text);
    struct reader reader = {record, tree, error, text, NO_NODE};
    go_clear(&reader.board, GO_MAX_SIZE);
    bool good = read_game(&reader);
    if (!good) {
        const char *line = text;
        for (const char *at = text; at < reader.at && at[1]; at++)
            if (*at == '\n') {
                record->error_line++;
                line = at + 1;
            }
        fail_at(error, "column %d", (int)(reader.at - line) + (*reader.at != '\0'));
    }
    free(reader.forks);
    text_free(&reader.value);
    text_free(&reader.marks);
    text_free(&reader.comment);
    return good;
}
