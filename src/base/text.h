/* Growing strings, and the string tests that C lacks. */
#ifndef KIBITZER_BASE_TEXT_H
#define KIBITZER_BASE_TEXT_H

#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* Starts as {0}. `data` is NULL until something is added; text_string never is. */
struct text {
    char *data;
    size_t length;
    size_t capacity;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const char *bytes, size_t length);
void text_add_char(struct text *text, char byte);
void text_add_int(struct text *text, int64_t number);
void text_repeat(struct text *text, const char *string, int count);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(struct text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
/* Adds the separator unless the text is still empty. */
void text_separate(struct text *text, const char *separator);
void text_truncate(struct text *text, size_t length);
void text_drop_start(struct text *text, size_t count);
void text_trim_end(struct text *text);
const char *text_string(const struct text *text);
/* A new string, for the caller to free. */
char *string_printf(const char *format, ...) PRINTF_LIKE(1);
/* Hands the string to the caller to free, and leaves the text empty. */
char *text_take(struct text *text);
struct text text_copy(const struct text *text);
void text_free(struct text *text);

/* A short string returned by value, so that names can be built inside an argument list. */
struct label {
    char text[96];
};
struct label label_printf(const char *format, ...) PRINTF_LIKE(1);
/* 1234567 as "1,234,567". */
struct label label_grouped(uint64_t number);

/* These know only ASCII, whatever the locale, and accept any char. */
bool is_blank(char byte);
bool is_digit(char byte);
bool is_letter(char byte);
char to_upper(char byte);
char to_lower(char byte);
/* The place of a letter among upper-case `letters`, in either case, or -1. */
int letter_index(const char *letters, char letter);

bool string_equal(const char *a, const char *b);
/* These fold ASCII alone. strcasecmp follows the locale, and in Turkish I is not a capital i. */
bool string_equal_any_case(const char *a, const char *b);
bool string_starts_any_case(const char *string, const char *prefix);
bool string_ends_any_case(const char *string, const char *suffix);
const char *string_find_any_case(const char *string, const char *part);
/* The bytes in the blank at the start of a string, or 0. The no-break and narrow spaces of web
 * pages count as blanks here, and in the functions below. */
size_t blank_length(const char *string);
const char *skip_blanks(const char *string);
/* The bytes before the first blank, or the first of some other characters. */
size_t word_length(const char *string, const char *stops);
/* Makes every blank but a line's end one plain space, in place. */
void string_plain_blanks(char *string);
/* Trims in place and returns the first character kept. */
char *string_trim(char *string);
char *string_lower(char *string);
/* Cuts the string at the next separator and returns the part before it; NULL after the last. */
char *string_split(char **rest, char separator);
/* Likewise for words between blanks. */
char *string_word(char **rest);
/* Copies what fits, never ending inside a UTF-8 character. */
void string_copy(char *to, size_t size, const char *from);
/* The bytes in a hyphen or a typeset minus at the start of a string, or 0. */
size_t minus_length(const char *string);
/* The whole string as a decimal number from low to high. */
bool string_to_int64(const char *string, int64_t low, int64_t high, int64_t *number);
bool string_to_double(const char *string, double low, double high, double *number);
bool string_to_int(const char *string, int low, int high, int *number);

#endif
