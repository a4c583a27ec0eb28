/* What a command answers. Prose and drawings are for people; records are for programs, as JSON or
 * CSV; a table's rows are both. Everything goes to the sink as it is made, so a long answer needs
 * no memory and a slow reader slows the writer. */
#ifndef KIBITZER_SHELL_REPORT_H
#define KIBITZER_SHELL_REPORT_H

#include "base/task.h"
#include "shell/canvas.h"

enum report_format { REPORT_TEXT, REPORT_JSON, REPORT_CSV };

enum output_kind {
    OUTPUT_PROSE,  /* sentences, which may be wrapped */
    OUTPUT_LAYOUT, /* lines whose columns matter */
    OUTPUT_DATA,   /* JSON, CSV or a foreign format: may be part of a line */
    OUTPUT_WARNING,
    OUTPUT_ERROR,
};

struct sink {
    /* False when the text could not be written, which stops the command. */
    bool (*write)(void *context, enum output_kind kind, const char *text);
    void *context;
};

/* A negative width aligns left. */
struct column {
    const char *key;
    const char *title;
    int width;
};

enum { REPORT_MAX_DEPTH = 8, REPORT_MAX_COLUMNS = 24 };

struct report {
    enum report_format format;
    bool ascii;
    struct sink sink;
    struct task *task;
    bool broken;          /* the sink has failed */
    size_t bytes_written; /* by report_raw */
    long problems;        /* bad records, which make the exit status 1 */

    int depth;
    struct report_level {
        const char *key;
        bool is_list;
        int items;
    } levels[REPORT_MAX_DEPTH];
    struct text line;
    struct text cell;            /* CSV: a list being joined */
    struct text header, printed; /* CSV: this record's header, and the last one written */
    const struct column *columns;
    int column_count;
    bool titled;
    struct text cells[REPORT_MAX_COLUMNS];
    const char *last_key; /* of every record, or NULL */
    struct text last_value;
};

void report_free(struct report *report);
bool report_is_text(const struct report *report);

/* Text only. */
void report_say(struct report *report, const char *format, ...) PRINTF_LIKE(2);
void report_line(struct report *report, const char *format, ...) PRINTF_LIKE(2);
void report_canvas(struct report *report, const struct canvas *canvas);
/* Shows the records that follow as a table; NULL ends it. The array must last until then. */
void report_columns(struct report *report, const struct column *columns, int count);

/* In every format. */
void report_raw(struct report *report, const char *bytes);
void report_warn(struct report *report, const char *format, ...) PRINTF_LIKE(2);
void report_problem(struct report *report, const char *message);

/* A record is report_begin, its values, report_end. In a list the key is NULL. Keys must last
 * until the record ends. */
void report_begin(struct report *report);
void report_end(struct report *report);
/* Ends each further record of this command with a value. */
void report_in_every_record(struct report *report, const char *key, const char *value);
void report_object(struct report *report, const char *key);
void report_list(struct report *report, const char *key);
void report_close(struct report *report);
void report_string(struct report *report, const char *key, const char *value);
void report_int(struct report *report, const char *key, int64_t value);
void report_number(struct report *report, const char *key, double value, int decimals);
void report_bool(struct report *report, const char *key, bool value);
void report_null(struct report *report, const char *key);
/* A cell of the text table that is no part of the record. */
void report_cell(struct report *report, const char *key, const char *value);

#endif
