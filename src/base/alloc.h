/* Allocation of small things, which ends the program if it fails. Anything whose size the user
 * chooses calls malloc itself and reports a failure as an error. */
#ifndef KIBITZER_BASE_ALLOC_H
#define KIBITZER_BASE_ALLOC_H

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

void *alloc_zeroed(size_t count, size_t size);
void *alloc_resize(void *block, size_t count, size_t size);
void *alloc_copy(const void *block, size_t size);
char *alloc_string(const char *string);
char *alloc_substring(const char *string, size_t length);

/* Makes room for item number `count` in an array that only ever grows through this call. */
void *alloc_grow(void *array, size_t count, size_t size);

/* Has GMP, which would abort, run out of memory as the rest of the program does. */
void alloc_serve_gmp(void);
/* `tidy` is called, on any thread, just before the program ends for want of memory. */
void alloc_before_giving_up(void (*tidy)(void));

#endif
