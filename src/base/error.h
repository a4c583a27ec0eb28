/* A function that can fail takes a struct error, fills it in and returns false. */
#ifndef KIBITZER_BASE_ERROR_H
#define KIBITZER_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* The values are the program's exit statuses. */
enum error_kind { ERROR_NONE = 0, ERROR_INPUT = 1, ERROR_USAGE = 2, ERROR_INTERRUPTED = 130 };

struct error {
    enum error_kind kind;
    char message[640];
};

/* All return false, so that a caller can write `return fail(...)`. */
bool fail(struct error *error, const char *format, ...) PRINTF_LIKE(2);
bool fail_usage(struct error *error, const char *format, ...) PRINTF_LIKE(2);
bool fail_interrupted(struct error *error);

/* Puts "PLACE: " before the message that is already there. */
bool fail_at(struct error *error, const char *format, ...) PRINTF_LIKE(2);

#endif
