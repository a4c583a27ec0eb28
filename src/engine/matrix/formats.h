/* Games as Gambit's .nfg, lrsnash's input, CSV, and typed matrices. Readers give NULL on failure.
 */
#ifndef MATRIX_FORMATS_H
#define MATRIX_FORMATS_H

#include "base/source.h"
#include "engine/matrix/game.h"

enum { GAME_MAX_BYTES = 16 << 20 };
#define GAME_FORMAT_NAMES "nfg|lrs|csv"
enum game_format { GAME_NFG, GAME_LRS, GAME_CSV };

/* The format is told from the content. */
struct game *game_read(struct source *source, struct error *error);
struct game *game_parse(const char *name, char *text, struct error *error);
/* One matrix such as "3 0; 1 8" or "(6,6) (0,10); (10,0) (2,2)", or one for each player. */
struct game *game_from_typed(const char *first, const char *second, struct error *error);
/* Numbers between blanks or commas. */
bool vector_parse(struct table *vector, const char *text, struct error *error);
/* Other programs maximise, so costs are written with their signs changed unless `as_typed`. */
bool game_write(struct text *out, const struct game *game, enum game_format format, bool as_typed,
                struct error *error);

struct game *nfg_parse(const char *text, struct error *error);
void nfg_write(struct text *out, const struct game *game, const struct table *payoffs);
/* With a blank as the separator, any run of blanks is one and brackets hold a cell together. */
struct game *sheet_parse(char *text, char separator, const char *row_word, struct error *error);
void sheet_write(struct text *out, const struct game *game, const struct table *payoffs);
/* Makes the second game's row payoffs the first one's column payoffs, and releases it. */
bool game_take_second_matrix(struct game *game, struct game *second, struct error *error);

#endif
