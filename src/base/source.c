/* Bytes are read a block at a time, and converted on to the end of `text`, from which the lines are
 * cut. What is behind the cursor is dropped in whole blocks, so that the first character of `text`
 * always has a known place in the file. */
#include "base/source.h"

#include "base/alloc.h"
#include "base/charset.h"
#include "base/names.h"
#include "base/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 16, POLL_MILLISECONDS = 40, DOS_END_OF_FILE = 0x1A };

static const struct byte_order_mark {
    const char *bytes;
    size_t length;
    const char *encoding;
} marks[] = {
    {"\xEF\xBB\xBF", 3, "UTF-8"}, {"\xFF\xFE\0\0", 4, "UTF-32LE"}, {"\0\0\xFE\xFF", 4, "UTF-32BE"},
    {"\xFF\xFE", 2, "UTF-16LE"},  {"\xFE\xFF", 2, "UTF-16BE"},
};

struct source {
    char *name;
    int descriptor; /* -1 for a string */
    const struct task *task;
    uint64_t size;
    bool has_begun, exhausted;
    struct error failure;

    struct label encoding;
    struct decoder decoder;
    bool converts;
    struct text bytes; /* read, and not yet converted */
    uint64_t bytes_at; /* their place in the file */

    struct text text;
    uint64_t text_at;  /* the place in the file of its first character */
    size_t block;      /* where in it the latest block starts, */
    uint64_t block_at; /* and where in the file */
    size_t cursor;
    bool after_return; /* a pipe's line ended in CR, so an LF may be on its way */

    struct text line;
    size_t line_start;  /* in `text` */
    char *rest_of_line; /* put back, and still in `line` */
    long line_number;
    const char *ending;
    bool abrupt;

    bool is_held;
    size_t held;
    long held_line_number;

    struct misfit misfit, *noted;
};

struct source *source_open(const char *path, const struct task *task, struct error *error)
{
    bool standard = string_equal(path, "-");
    /* Non-blocking, so that opening a FIFO with no writer can be interrupted. */
    int descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0 || S_ISDIR(status.st_mode)) {
        fail(error, "cannot read %s: %s", path,
             descriptor < 0 ? strerror(errno) : "it is a folder");
        if (descriptor >= 0)
            close(descriptor);
        return NULL;
    }
    struct source *source =
        source_from_descriptor(standard ? "standard input" : path, descriptor, task);
    source->size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    return source;
}

struct source *source_from_descriptor(const char *name, int descriptor, const struct task *task)
{
    struct source *source = alloc_zeroed(1, sizeof *source);
    source->name = alloc_string(name);
    source->descriptor = descriptor;
    source->task = task;
    text_add(&source->text, "");
    return source;
}

struct source *source_from_string(const char *name, const char *string)
{
    struct source *source = source_from_descriptor(name, -1, NULL);
    text_add(&source->text, string);
    source->bytes_at = source->size = source->text.length;
    source->has_begun = source->exhausted = true;
    return source;
}

void source_close(struct source *source)
{
    if (!source)
        return;
    bool is_noteworthy =
        source->misfit.line || source->misfit.is_fatal || *source->misfit.unknown.text;
    if (is_noteworthy && source->noted && !*source->noted->file.text) {
        const char *slash = strrchr(source->name, '/');
        *source->noted = source->misfit;
        source->noted->file = label_printf("%s", slash ? slash + 1 : source->name);
        source->noted->encoding = source->encoding;
    }
    if (source->descriptor >= 0)
        close(source->descriptor);
    if (source->converts)
        decoder_close(&source->decoder);
    text_free(&source->bytes);
    text_free(&source->text);
    text_free(&source->line);
    free(source->name);
    free(source);
}

static bool can_read(const struct source *source)
{
    return !source->exhausted && !source->failure.kind;
}

/* Adds to `bytes`, or waits a moment in vain. */
static void read_block(struct source *source)
{
    struct pollfd waiting = {.fd = source->descriptor, .events = POLLIN};
    if (task_stopped(source->task)) {
        fail_interrupted(&source->failure);
        return;
    }
    if (poll(&waiting, 1, POLL_MILLISECONDS) <= 0)
        return;
    char block[BLOCK_BYTES];
    ssize_t count = read(source->descriptor, block, sizeof block);
    if (count < 0 && errno != EINTR && errno != EAGAIN)
        fail(&source->failure, "cannot read %s: %s", source->name, strerror(errno));
    if (count > 0)
        text_add_bytes(&source->bytes, block, (size_t)count);
    source->exhausted = count == 0;
}

static void use_up_bytes(struct source *source, size_t count)
{
    text_drop_start(&source->bytes, count);
    source->bytes_at += count;
}

static void convert_bytes(struct source *source)
{
    size_t used = source->bytes.length;
    source->block = source->text.length;
    source->block_at = source->bytes_at;
    if (source->converts)
        used = decoder_run(&source->decoder, &source->bytes, source->exhausted, SIZE_MAX,
                           &source->text);
    else
        text_add_bytes(&source->text, text_string(&source->bytes), used);
    use_up_bytes(source, used);
}

static void start_converting(struct source *source)
{
    const char *name = source->encoding.text;
    if (charset_is_utf8(name))
        return;
    source->converts = decoder_open(&source->decoder, name);
    if (!source->converts)
        fail(&source->failure, "there is no character set '%.40s'", name);
}

static bool starts_with_mark(struct source *source, const struct byte_order_mark *mark)
{
    /* Only as much is read as it takes to tell, since a pipe may be waiting for an answer. */
    for (size_t i = 0; i < mark->length; i++) {
        while (source->bytes.length <= i && can_read(source))
            read_block(source);
        if (source->bytes.length <= i || source->bytes.data[i] != mark->bytes[i])
            return false;
    }
    return true;
}

static void begin(struct source *source)
{
    if (source->has_begun)
        return;
    source->has_begun = true;
    for (const struct byte_order_mark *mark = marks; mark < marks + COUNT_OF(marks); mark++) {
        if (!starts_with_mark(source, mark))
            continue;
        /* The mark also says which way round the user's "UTF-16" is. */
        if (name_begins(mark->encoding, source->encoding.text))
            source->encoding = label_printf("%s", mark->encoding);
        use_up_bytes(source, mark->length);
        break;
    }
    source->text_at = source->bytes_at;
    start_converting(source);
    convert_bytes(source);
}

/* Drops the blocks before the latest, unless they may be wanted again. */
static void forget_old_text(struct source *source)
{
    size_t count = source->block;
    if (source->is_held || source->cursor < count)
        return;
    text_drop_start(&source->text, count);
    source->text_at = source->block_at;
    source->cursor -= count;
    source->block = 0;
}

/* False at the end. */
static bool fetch_more(struct source *source)
{
    if (!can_read(source))
        return false;
    forget_old_text(source);
    size_t before = source->text.length;
    while (source->text.length == before && can_read(source)) {
        read_block(source);
        convert_bytes(source);
    }
    return source->text.length > before;
}

/* The character so far on from the cursor, or EOF. */
static int peek(struct source *source, size_t ahead)
{
    while (source->cursor + ahead >= source->text.length)
        if (!fetch_more(source))
            return EOF;
    return (unsigned char)source->text.data[source->cursor + ahead];
}

/* The length of the line at the cursor, all of which is then in `text`. */
static size_t measure_line(struct source *source)
{
    size_t length = 0;
    do
        length += strcspn(source->text.data + source->cursor + length, "\r\n");
    while (source->cursor + length == source->text.length && length <= SOURCE_MAX_LINE &&
           fetch_more(source));
    return length;
}

/* The ending of a line of this length, or "" at the end of the input. */
static const char *find_ending(struct source *source, size_t length)
{
    int first = peek(source, length);
    if (first != '\r')
        return first == EOF ? "" : "\n";
    /* A pipe is not kept waiting to see whether an LF follows. */
    source->after_return = !source->size && source->cursor + length + 1 == source->text.length;
    return !source->after_return && peek(source, length + 1) == '\n' ? "\r\n" : "\r";
}

static bool cut_line(struct source *source)
{
    long number = source->line_number + 1;
    begin(source);
    if (source->after_return && peek(source, 0) == '\n')
        source->cursor++;
    source->after_return = false;

    size_t length = measure_line(source);
    if (length > SOURCE_MAX_LINE)
        return fail(&source->failure, "%s:%ld: the line is longer than the limit of %d MB",
                    source->name, number, SOURCE_MAX_LINE >> 20);
    if (peek(source, length) == 0) {
        source->misfit.is_fatal = true;
        return fail(&source->failure,
                    "%s:%ld: this is not text (it holds a zero byte); if it is UTF-16, add "
                    "--encoding UTF-16LE or UTF-16BE",
                    source->name, number);
    }
    const char *ending = find_ending(source, length);
    if (!*ending && (!length || source->failure.kind))
        return false;

    text_truncate(&source->line, 0);
    text_add_bytes(&source->line, source->text.data + source->cursor, length);
    source->line_start = source->cursor;
    source->cursor += length + strlen(ending);
    source->abrupt = !*ending;
    if (!source->ending && *ending)
        source->ending = ending;
    return true;
}

char *source_line(struct source *source)
{
    char *line = source->rest_of_line;
    source->rest_of_line = NULL;
    if (line) {
        source->line_number++;
        return line;
    }
    if (source->failure.kind || !cut_line(source))
        return NULL;
    source->line_number++;
    line = source->line.data;
    if (!source->misfit.line && !utf8_is_valid(line))
        source->misfit.line = source->line_number;
    for (char *end = line; (end = strchr(end, DOS_END_OF_FILE));)
        *end = end[1] ? ' ' : '\0';
    /* On any line, since files are often joined with cat. */
    return string_starts_any_case(line, marks[0].bytes) ? line + marks[0].length : line;
}

void source_unread_rest(struct source *source, const char *rest)
{
    source->rest_of_line = source->line.data + (rest - source->line.data);
    source->line_number--;
}

/* Where in `text` reading will go on. */
static size_t next_offset(const struct source *source)
{
    if (!source->rest_of_line)
        return source->cursor;
    return source->line_start + (size_t)(source->rest_of_line - source->line.data);
}

void source_hold(struct source *source)
{
    begin(source);
    source->is_held = true;
    source->held = next_offset(source);
    source->held_line_number = source->line_number;
}

static void move_cursor(struct source *source, size_t offset, long line_number)
{
    source->cursor = offset;
    source->line_number = line_number;
    source->rest_of_line = NULL;
    source->abrupt = false;
    /* The cursor may now be between a CR and its LF. */
    source->after_return = offset && source->text.data[offset - 1] == '\r';
}

void source_go_back(struct source *source)
{
    source->is_held = false;
    move_cursor(source, source->held, source->held_line_number);
    /* A fault that was met ahead will be met again, after the lines before it. */
    if (source->failure.kind == ERROR_INPUT && source->cursor < source->text.length)
        source->failure.kind = ERROR_NONE;
}

void source_use_encoding(struct source *source, const char *name)
{
    source->encoding = label_printf("%s", name);
}

bool source_awaits_encoding(const struct source *source)
{
    return source->descriptor >= 0 && !*source->encoding.text && !source->line_number &&
           !next_offset(source) && !source->text_at;
}

void source_declare_encoding(struct source *source, const char *name)
{
    if (!source_awaits_encoding(source))
        return;
    if (!charset_is_known(name)) {
        source->misfit.unknown = label_printf("%.40s", name);
        return;
    }
    /* A declaration that could be read as ASCII is not in UTF-16, whatever it says. */
    if (name_begins(name, "UTF"))
        name = "UTF-8";
    source_use_encoding(source, name);
    start_converting(source);

    /* Nothing was converted until now, so the text is still the file's bytes. */
    text_free(&source->bytes);
    source->bytes = source->text;
    source->bytes_at = 0;
    source->text = (struct text){0};
    text_add(&source->text, "");
    source->misfit.line = 0;
    convert_bytes(source);
}

const char *source_encoding(const struct source *source)
{
    return source->encoding.text;
}

bool source_is_all_valid(const struct source *source)
{
    if (source->descriptor < 0)
        return utf8_is_valid(source->text.data);
    if (!source->size)
        return *source->encoding.text && !source->misfit.line;
    /* A descriptor of its own, which standard input can be given only by name. */
    struct error ignored;
    struct source *again =
        source_open(label_printf("/dev/fd/%d", source->descriptor).text, source->task, &ignored);
    if (!again)
        return false;
    source_use_encoding(again, source->encoding.text);
    while (!again->misfit.line && source_line(again))
        continue;
    bool is_valid = !again->misfit.line;
    source_close(again);
    return is_valid;
}

void source_note_misfit(struct source *source, struct misfit *misfit)
{
    source->noted = misfit;
}

bool source_check(const struct source *source, struct error *error)
{
    if (source->failure.kind)
        *error = source->failure;
    return !source->failure.kind;
}

bool source_read_all(struct source *source, size_t limit, struct text *text, struct error *error)
{
    for (const char *line; (line = source_line(source));) {
        text_add(text, line);
        text_add_char(text, '\n');
        if (text->length > limit)
            return fail(error, "%s is past the limit of %zu %s", source->name,
                        limit >> (limit >> 20 ? 20 : 10), limit >> 20 ? "MB" : "KB");
    }
    return source_check(source, error);
}

const char *source_name(const struct source *source)
{
    return source->name;
}

long source_line_number(const struct source *source)
{
    return source->line_number;
}

bool source_ended_abruptly(const struct source *source)
{
    return source->abrupt && !source->rest_of_line;
}

const char *source_line_ending(const struct source *source)
{
    return source->ending ? source->ending : "\n";
}

uint64_t source_position(const struct source *source)
{
    if (!source->text.length)
        return source->bytes_at;
    /* The text is taken to be spread evenly over its bytes. */
    double unread = 1 - (double)source->cursor / (double)source->text.length;
    return source->bytes_at - (uint64_t)(unread * (double)(source->bytes_at - source->text_at));
}

uint64_t source_size(const struct source *source)
{
    return source->size;
}

static struct source_place place_of(const struct source *source, size_t offset, long line)
{
    if (source->converts)
        return (struct source_place){.byte = source->text_at, .skip = offset, .line = line};
    return (struct source_place){.byte = source->text_at + offset, .line = line};
}

struct source_place source_place(struct source *source)
{
    begin(source);
    return place_of(source, next_offset(source), source->line_number);
}

struct source_place source_place_in_line(const struct source *source, const char *at)
{
    size_t offset = source->line_start + (size_t)(at - source->line.data);
    return place_of(source, offset, source->line_number - !source->rest_of_line);
}

void source_seek(struct source *source, struct source_place place)
{
    begin(source);
    if (source->descriptor >= 0) {
        lseek(source->descriptor, (off_t)place.byte, SEEK_SET);
        text_truncate(&source->bytes, 0);
        text_truncate(&source->text, 0);
        source->bytes_at = source->text_at = source->block_at = place.byte;
        source->block = source->cursor = 0;
        source->exhausted = false;
        source->misfit.line = 0;
        peek(source, place.skip);
    }
    uint64_t offset = source->descriptor >= 0 ? place.skip : place.byte;
    move_cursor(source, offset < source->text.length ? offset : source->text.length, place.line);
}

uint64_t source_byte_at(const struct source *source, struct source_place place)
{
    struct decoder decoder;
    if (!place.skip || !decoder_open(&decoder, source->encoding.text))
        return place.byte;

    /* The text is converted again, as far as the place. */
    struct text bytes = {0};
    struct text text = {0};
    char block[BLOCK_BYTES];
    for (ssize_t count = 1; count > 0 && text.length < place.skip;) {
        count = pread(source->descriptor, block, sizeof block, (off_t)(place.byte + bytes.length));
        text_add_bytes(&bytes, block, count > 0 ? (size_t)count : 0);
        size_t used = decoder_run(&decoder, &bytes, count <= 0, place.skip - text.length, &text);
        text_drop_start(&bytes, used);
        place.byte += used;
    }
    decoder_close(&decoder);
    text_free(&bytes);
    text_free(&text);
    return place.byte;
}
