/* Reads text a line at a time. Lines may end in LF, CRLF or CR, and come out as UTF-8 without their
 * endings.
 *
 * A file has one character set, which is never guessed. It is the one that the user names, or else
 * the one that the file declares, or else UTF-8. */
#ifndef KIBITZER_BASE_SOURCE_H
#define KIBITZER_BASE_SOURCE_H

#include "base/error.h"
#include "base/task.h"
#include "base/text.h"

enum { SOURCE_MAX_LINE = 4 << 20 };

struct source;

/* "-" is standard input. Waiting for input ends when the task is stopped. */
struct source *source_open(const char *path, const struct task *task, struct error *error);
/* Takes over an open descriptor. */
struct source *source_from_descriptor(const char *name, int descriptor, const struct task *task);
/* Reads a string, which is UTF-8 whatever it declares. */
struct source *source_from_string(const char *name, const char *string);
void source_close(struct source *source);

/* The next line, which the caller may alter; NULL at the end or after a failure. */
char *source_line(struct source *source);
/* Adds all the lines that are left, each with its newline; refuses more than `limit` bytes. */
bool source_read_all(struct source *source, size_t limit, struct text *text, struct error *error);
/* Puts back the latest line from this place in it, at no cost however long it is. */
void source_unread_rest(struct source *source, const char *rest);
/* For looking ahead: source_go_back returns to where source_hold was called. */
void source_hold(struct source *source);
void source_go_back(struct source *source);

/* The user's choice of character set, made before the first line is read. */
void source_use_encoding(struct source *source, const char *name);
/* Whether nothing has been read yet, and nothing has named a set. A reader then looks ahead for its
 * format's declaration, goes back, and declares what it found. */
bool source_awaits_encoding(const struct source *source);
/* A name that iconv does not know leaves it at UTF-8, and is noted with the misfits. */
void source_declare_encoding(struct source *source, const char *name);
/* The set in use; "" where it is UTF-8 only because nothing named one. */
const char *source_encoding(const struct source *source);

/* Whether all of its text is known to fit that set. A file is read through to find out; of a pipe,
 * which cannot be, it is believed only if the set has been named. */
bool source_is_all_valid(const struct source *source);

/* The first line of a file that did not fit its character set. Starts as {0}. */
struct misfit {
    long line;
    bool is_fatal; /* reading stopped at a zero byte, with an error that says so */
    struct label file, encoding;
    struct label unknown; /* a set that the file declares and iconv lacks */
};

/* Fills it in when the source is closed, unless it is about some other file already. */
void source_note_misfit(struct source *source, struct misfit *misfit);

/* False, with the reason, if reading stopped before the end. */
bool source_check(const struct source *source, struct error *error);
const char *source_name(const struct source *source);
long source_line_number(const struct source *source);
/* Whether the input has ended in the middle of a line. */
bool source_ended_abruptly(const struct source *source);
/* The first line's ending: "\r\n", "\r" or "\n". */
const char *source_line_ending(const struct source *source);
/* Roughly the bytes used so far, which is exact at the end; and those in all, or 0 for a pipe. */
uint64_t source_position(const struct source *source);
uint64_t source_size(const struct source *source);

/* A place in a file: so many bytes of text on from a byte at which a character starts. */
struct source_place {
    uint64_t byte, skip;
    long line; /* the number of the last whole line before it */
};

/* Where the next line starts. */
struct source_place source_place(struct source *source);
/* Where a character of the latest line is. */
struct source_place source_place_in_line(const struct source *source, const char *at);
/* These two need a regular file or a string, in the set in which the place was taken. */
void source_seek(struct source *source, struct source_place place);
uint64_t source_byte_at(const struct source *source, struct source_place place);

#endif
