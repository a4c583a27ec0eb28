#include "tab/board/library.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/shared.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_PIPED_BYTES = 16 << 20 };

static void finish(void *block)
{
    struct library *library = block;
    free(library->path);
    free(library->text);
}

struct library *library_new(const char *name, char *path, char *text)
{
    struct library *library = shared_new_owning(sizeof *library, finish);
    library->name = label_printf("%.*s", (int)strcspn(name, "\n"), name);
    library->path = path;
    library->text = text;
    return library;
}

static bool is_text(const struct call *call, const char *what)
{
    return ((const struct desk *)call->state)->game->is_text(what) && !file_exists(what);
}

static const char *text_name(const char *text)
{
    return strchr(text, '\n') ? "pasted text" : "typed text";
}

static struct source *open_argument(struct call *call, const char *what)
{
    if (is_text(call, what))
        return source_from_string(text_name(what), what);
    if (call->on_screen && string_equal(what, "-")) {
        fail(call->error, "standard input is the keyboard here; paste the game instead");
        return NULL;
    }
    return source_open(what, call->task, call->error);
}

struct library *library_open(struct call *call, const char *what)
{
    struct stat status;
    char *path = stat(what, &status) == 0 && S_ISREG(status.st_mode) ? realpath(what, NULL) : NULL;
    if (path)
        return library_new(file_base_name(what), path, NULL);
    struct source *source = open_argument(call, what);
    struct text text = {0};
    struct library *library = NULL;
    if (source && source_read_all(source, MAX_PIPED_BYTES, &text, call->error))
        library = library_new(file_base_name(source_name(source)), NULL,
                              alloc_string(text_string(&text)));
    text_free(&text);
    source_close(source);
    return library;
}

static bool begin_reading(struct game_reader *reader, const struct call *call,
                          struct source *source)
{
    *reader =
        (struct game_reader){((const struct desk *)call->state)->game->rules, source, .index = -1};
    return source;
}

bool game_reader_open(struct game_reader *reader, struct call *call, const struct library *library)
{
    return begin_reading(reader, call,
                         library->path ? source_open(library->path, call->task, call->error)
                                       : source_from_string(library->name.text, library->text));
}

bool game_reader_stream(struct game_reader *reader, struct call *call, const char *what)
{
    return begin_reading(reader, call, open_argument(call, what));
}

bool game_reader_next(struct game_reader *reader, struct task *task)
{
    text_truncate(&reader->record.text, 0);
    text_truncate(&reader->record.warning, 0);
    if (reader->index == INT_MAX - 1 || !reader->rules->split(reader->source, &reader->record))
        return false;
    reader->index++;
    task_progress(task, source_position(reader->source), source_size(reader->source));
    return true;
}

struct tree *game_reader_parse(struct game_reader *reader, struct report *report,
                               struct error *error)
{
    struct record *record = &reader->record;
    const char *name = file_base_name(source_name(reader->source));
    struct tree *tree = tree_new();
    record->error_line = record->line;
    bool good = record->text.length <= RECORD_MAX_BYTES
                    ? reader->rules->parse(record, tree, error)
                    : fail(error, "it is past the limit of %d MB a game", RECORD_MAX_BYTES >> 20);
    if (!good) {
        fail_at(error, "%s:%ld: game %d", name, record->error_line, reader->index + 1);
        shared_release(tree);
        return NULL;
    }
    if (record->warning.length && report)
        report_warn(report, "%s:%ld: game %d: %s", name, record->line, reader->index + 1,
                    record->warning.data);
    return tree;
}

struct tree *game_reader_next_good(struct game_reader *reader, struct call *call)
{
    while (!task_stopped(call->task) && game_reader_next(reader, call->task)) {
        struct error error;
        if (!options_in_shard(&call->options, reader->index))
            continue;
        struct tree *tree = game_reader_parse(reader, call->report, &error);
        if (tree)
            return tree;
        report_problem(call->report, error.message);
    }
    return NULL;
}

bool game_reader_close(struct game_reader *reader, struct error *error)
{
    bool whole =
        source_check(reader->source, error) &&
        (reader->index >= 0 || fail(error, "%s holds no game", source_name(reader->source)));
    source_close(reader->source);
    text_free(&reader->record.text);
    text_free(&reader->record.warning);
    return whole;
}
