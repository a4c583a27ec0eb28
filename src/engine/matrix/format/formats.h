/* Games as Gambit's .nfg, lrsnash's input, sheets, and typed matrices. Readers give NULL on
 * failure. */
#ifndef KIBITZER_ENGINE_MATRIX_FORMAT_FORMATS_H
#define KIBITZER_ENGINE_MATRIX_FORMAT_FORMATS_H

#include "base/source.h"
#include "engine/matrix/game.h"

enum { GAME_MAX_BYTES = 16 << 20 };
#define GAME_FORMAT_NAMES "nfg|lrs|csv"
enum game_format { GAME_NFG, GAME_LRS, GAME_CSV };

#define READ_AS_NAMES "pairs|zero-sum|lrsnash|headed|labelled"
enum read_as {
    READ_AS_PAIRS,
    READ_AS_ZERO_SUM,
    READ_AS_LRSNASH,
    READ_AS_HEADED,
    READ_AS_LABELLED,
    READ_AS_IT_FITS
};

/* How an input is to be read, and what reading found besides the game. Starts as {AS}. */
struct reading {
    enum read_as as;     /* where two readings fit and this does not choose, the input is refused */
    struct text chances; /* of the columns, as a list */
    struct text remarks; /* each starts with "; " */
};

void reading_remark(struct reading *reading, const char *remark);
/* "3x2, one payoff a cell (zero-sum); rows a, b, c; columns unnamed; decimal commas". */
void reading_describe(struct text *out, const struct reading *reading, const struct game *game);
void reading_free(struct reading *reading);

/* The format is told from the content. */
struct game *game_read(struct source *source, struct reading *reading, struct error *error);
struct game *game_parse(const char *name, const char *text, struct reading *reading,
                        struct error *error);
/* Whether an argument is a matrix, and not the name of a file. */
bool game_is_typed(const char *argument);
/* One matrix such as "3 0; 1 8", "6,6 0,10; 10,0 2,2" or "[[3,0],[1,8]]", or one for each player.
 */
struct game *game_from_typed(const char *first, const char *second, struct reading *reading,
                             struct error *error);
/* Numbers between blanks or commas. */
bool vector_parse(struct table *vector, const char *text, struct error *error);
/* Other programs maximise, so costs are written with their signs changed unless `as_typed`. */
bool game_write(struct text *out, const struct game *game, enum game_format format, bool as_typed,
                struct error *error);
/* Adds a row to a game that was written as CSV. */
void sheet_write_chances(struct text *out, const char *chances);

struct game *nfg_parse(const char *text, struct error *error);
void nfg_write(struct text *out, const struct game *game, const struct table *payoffs);

/* Whether a text has lrsnash's shape. One that has two numbers on every line may be a matrix. */
enum lrs_likeness { LRS_NO, LRS_OR_MATRIX, LRS_YES };
enum lrs_likeness lrs_likeness(const char *text, int counts[2]);
struct game *lrs_parse(const char *text, struct error *error);
void lrs_write(struct text *out, const struct game *game, const struct table *payoffs);

/* With a blank as the separator, any run of blanks is one. */
struct game *sheet_parse(const char *text, char separator, const char *row_word,
                         struct reading *reading, struct error *error);
void sheet_write(struct text *out, const struct game *game, const struct table *payoffs);
/* Makes the second game's row payoffs the first one's column payoffs, and releases it. */
bool game_take_second_matrix(struct game *game, struct game *second, struct error *error);

/* Whether a text is lists in lists, as Python or Mathematica write a matrix. */
bool nested_lists_found(const char *text);
struct game *nested_lists_parse(const char *text, struct reading *reading, struct error *error);
/* Rows of words, in which commas may part the cells or the two payoffs in each. */
struct game *plain_rows_parse(const char *text, const char *row_word, struct reading *reading,
                              struct error *error);

#endif
