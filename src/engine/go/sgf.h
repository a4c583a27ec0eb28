/* SGF. What describes the game becomes tags, and C a comment. Every other property stays in its
 * node's marks as it was written, so that nothing is lost. */
#ifndef KIBITZER_ENGINE_GO_SGF_H
#define KIBITZER_ENGINE_GO_SGF_H

#include "engine/go/position.h"

enum { SGF_MAX_NAME = 16 };

bool sgf_split(struct source *source, struct record *record);
bool sgf_parse(struct record *record, struct tree *tree, struct error *error);
void sgf_write(const struct tree *tree, struct text *out);
void sgf_begin_file(struct source *source, struct record *record);
void sgf_write_declaring(const struct tree *tree, const char *encoding, struct text *out);

/* Puts right the root of a record from Fox, Sina or a Korean server. */
void sgf_mend_dialect(struct record *record, struct tree *tree);
/* The text for KM, in which a large komi cannot be taken for Fox's hundredths. */
struct label sgf_komi_text(const char *komi);

/* Tygem's GIB and WBaduk's NGF, which are read by way of SGF. */
bool gib_starts(const char *line);
bool ngf_is_move(const char *line);
bool gib_to_sgf(const char *text, struct text *sgf, struct record *record, struct error *error);
bool ngf_to_sgf(const char *text, struct text *sgf, struct record *record, struct error *error);

/* What has been seen of a value, which may run over several lines. Starts as {0}. */
struct sgf_value {
    int open_brackets;
    bool has_misfit; /* a byte that is not UTF-8 */
};

/* From inside a value to its closing ], or else the end of the text. What lies between is added to
 * `out` without its escapes, unless that is NULL. */
const char *sgf_scan_value(const char *at, struct sgf_value *value, struct text *out);
void sgf_write_property(const char *name, const char *value, struct text *out);
bool sgf_starts_property(const char *at);

struct sgf_property {
    char name[SGF_MAX_NAME + 1]; /* its capital letters */
    const char *values, *end;    /* from the first [ to just after the last ] */
};

/* Reads the property at the cursor, and moves past it. A false leaves the cursor at the fault, or
 * with `values` NULL at something that is no property. */
bool sgf_next_property(const char **cursor, struct sgf_property *property);
/* Takes a property's first value off it, without its escapes. */
bool sgf_next_value(struct sgf_property *property, struct text *value);
bool sgf_find(const char *marks, const char *name, struct sgf_property *property);

int sgf_size(const struct tree *tree);
/* Negative unless the text starts with a point of the board. */
int sgf_read_point(const char *text, int size);
struct label sgf_point(int point, int size);
/* Whether the marks have the property. Sets all of `chosen`. */
bool sgf_points(const char *marks, const char *name, int size, bool *chosen);
/* Applies AB, AW, AE and PL. */
void sgf_set_up(struct go_board *board, const char *marks);

/* Replaces one property of a node's marks. The values are as SGF writes them; "" removes it. */
void sgf_set_property(struct tree *tree, int node, const char *name, const char *values);
void sgf_set_points(struct tree *tree, int node, const char *name, const bool *chosen);

#endif
