/* All text inside the program is UTF-8; it becomes ASCII, where it must, on the way out. */
#ifndef KIBITZER_BASE_UTF8_H
#define KIBITZER_BASE_UTF8_H

#include "base/text.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

/* Reads one character and moves past it. A bad byte reads as UTF8_REPLACEMENT. */
uint32_t utf8_next(const char **cursor);
bool utf8_is_ascii(const char *string);
bool utf8_is_valid(const char *string);
void utf8_add(struct text *text, uint32_t character);

/* The character itself, or a harmless stand-in for one that a terminal would obey. */
uint32_t utf8_harmless(uint32_t character);
/* One ASCII character for any other: S for a spade, + for a corner, e for an accented e. */
char utf8_to_ascii(uint32_t character);
/* Adds a string made harmless but for its line ends, and made ASCII on request. */
void utf8_add_shown(struct text *text, const char *string, bool ascii);

/* Widths in terminal cells. */
int utf8_char_width(uint32_t character);
int utf8_width(const char *string);
/* How many bytes go on a line of this width, breaking after a blank where one is near. */
size_t utf8_wrap(const char *string, int width);
/* The string, ending in an ellipsis if it is wider than this. */
struct label label_cut(const char *string, int width);

/* Whether the locale in force writes UTF-8. */
bool utf8_locale(void);

#endif
