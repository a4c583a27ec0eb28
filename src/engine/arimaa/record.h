/* Game records: a turn to a line, after any tags and starting position. doc/formats.md describes
 * the lines that hold comments and variations. */
#ifndef KIBITZER_ENGINE_ARIMAA_RECORD_H
#define KIBITZER_ENGINE_ARIMAA_RECORD_H

#include "engine/arimaa/position.h"

#define POSITION_TAG "Position"

void arimaa_begin_file(struct source *source, struct record *record);
bool arimaa_split(struct source *source, struct record *record);
bool arimaa_parse(struct record *record, struct tree *tree, struct error *error);
void arimaa_write(const struct tree *tree, struct text *out);
void arimaa_set_start(struct tree *tree, const struct arimaa_position *position);
/* Whether a text starts with a turn or a position. */
bool arimaa_looks_like(const char *text);

#endif
