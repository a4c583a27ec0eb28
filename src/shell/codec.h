/* One description of some state serves both to write it and to read it back.
 *
 * The state is stored as lines, each a key and then words. A description goes through them in
 * order. Each code_ function takes the value that is to be written, and returns either that or the
 * one that was read:
 *
 *     code_line(codec, "clock");
 *     CODE_INT(clock->minutes, 0, 600);
 *     CODE_CHOICE(clock->side, "white|black");
 *
 * A wrong word reads as the least value that is allowed and spoils the codec, so a description need
 * not check as it goes. Enums are stored by name, so the C can be put in another order. */
#ifndef KIBITZER_SHELL_CODEC_H
#define KIBITZER_SHELL_CODEC_H

#include "base/error.h"
#include "base/text.h"

struct codec {
    struct text *out; /* NULL when reading */
    char *lines;      /* not yet read */
    char *words;      /* what is left of the line in hand */
    struct label key;
    bool spoilt;
    struct error *error;
    bool is_fingerprint; /* see codec_wants_view */
    const char *shelf;   /* the folder for large parts; with NULL they are written in place */
    const void *context; /* for the descriptions' own use */
};

static inline bool codec_reads(const struct codec *codec)
{
    return !codec->out;
}

/* False when the shell only wants to know whether the user's work has changed. A description then
 * leaves out how the work is being looked at, such as the move that is on the board. */
static inline bool codec_wants_view(const struct codec *codec)
{
    return !codec->is_fingerprint;
}

/* Spoils the codec unless this holds. Returns whether all is well so far. */
bool codec_require(struct codec *codec, bool holds);
/* Ends the last line, or checks that no line is left. False, with the reason, if it is spoilt. */
bool codec_finish(struct codec *codec);

void code_line(struct codec *codec, const char *key);
/* A line that may be absent, or one of several. Returns whether it is there. */
bool code_line_if(struct codec *codec, const char *key, bool is_there);
/* For a list that fills the rest of its line: whether there is another item. */
bool code_more(struct codec *codec, bool has_more);

int64_t code_int(struct codec *codec, int64_t value, int64_t low, int64_t high);
double code_real(struct codec *codec, double value, double low, double high);
uint64_t code_hash(struct codec *codec, uint64_t value);
/* `names` is "a|b|c", in the order of the enum or of the bits. */
int code_choice(struct codec *codec, int value, const char *names);
unsigned code_bits(struct codec *codec, unsigned value, const char *names);

/* These assign to a field, and expect the codec to be called `codec`. */
#define CODE_INT(field, low, high)                                                                 \
    ((field) = (__typeof__(field))code_int(codec, (int64_t)(field), low, high))
#define CODE_FLAG(field) CODE_INT(field, 0, 1)
#define CODE_REAL(field, low, high)                                                                \
    ((field) = (__typeof__(field))code_real(codec, (double)(field), low, high))
#define CODE_HASH(field) ((field) = code_hash(codec, field))
#define CODE_CHOICE(field, names)                                                                  \
    ((field) = (__typeof__(field))code_choice(codec, (int)(field), names))
#define CODE_BITS(field, names)                                                                    \
    ((field) = (__typeof__(field))code_bits(codec, (unsigned)(field), names))
#define CODE_STRING(array) code_string(codec, array, sizeof(array))

/* Any text, as one word. Returns the word that was read, or NULL when writing or spoilt. */
char *code_word(struct codec *codec, const char *word);
void code_string(struct codec *codec, char *buffer, size_t size);
/* Replaces a string from shared_string, or one that the caller would free. */
void code_shared_string(struct codec *codec, const char **string);
void code_owned_string(struct codec *codec, char **string);

/* Ends a line with a text of any length. A long one goes on the shelf, where it is stored once
 * however many states have it. Returns whether a text has been read into `text`. */
bool code_passage(struct codec *codec, struct text *text);

/* A passage that has a description of its own. */
void code_section(struct codec *codec, void (*describe)(struct codec *codec, void *data),
                  void *data);

/* Describes a shared block with a codec of its own. When reading, `block` is NULL, and it returns a
 * new block or NULL. For text in a format of its own, it may use `out` and `lines` directly. */
typedef void *part_description(struct codec *codec, const void *block);

/* A passage that is made from one shared block, which is not gone through again while it stays the
 * same. Takes over the hold on `block`, and returns that block or the one that was read. */
void *code_part(struct codec *codec, const void *block, part_description *describe);
#define CODE_PART(field, describe) ((field) = code_part(codec, field, describe))
/* The same on a line of its own, which is absent if the block is NULL. */
void *code_optional_part(struct codec *codec, const char *key, const void *block,
                         part_description *describe);
#define CODE_OPTIONAL_PART(key, field, describe)                                                   \
    ((field) = code_optional_part(codec, key, field, describe))
/* For a part whose reader has taken all of `lines`. Returns them. */
char *codec_take_lines(struct codec *codec);

#endif
