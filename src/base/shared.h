/* A block that many copies of a state hold, on any thread, and that the last of them frees. */
#ifndef KIBITZER_BASE_SHARED_H
#define KIBITZER_BASE_SHARED_H

#include <stddef.h>
#include <stdint.h>

/* Zeroed, and for plain data. */
void *shared_new(size_t size);
/* For a block that owns other things, which `finish` lets go of before the block is freed. */
void *shared_new_owning(size_t size, void (*finish)(void *block));
char *shared_string(const char *string);
/* Both accept NULL. */
void shared_retain(const void *block);
void shared_release(const void *block);
/* Lets go of a block of plain data, and returns a copy that the caller alone holds; any new part
 * is zeroed. */
void *shared_change(const void *block, size_t size);

/* Retains the block, which may be NULL, and returns it. */
void *shared_hold(const void *block);

/* A block that will change no more can remember the hash of its saved form. It is 0 until set. */
uint64_t shared_fingerprint(const void *block);
void shared_set_fingerprint(const void *block, uint64_t fingerprint);

#endif
