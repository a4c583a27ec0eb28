/* A block of plain data that many copies of a state hold, and that is copied only to be changed. */
#ifndef BASE_SHARED_H
#define BASE_SHARED_H

#include <stddef.h>

/* Zeroed. */
void *shared_new(size_t size);
void shared_retain(const void *block);
void shared_release(const void *block);
/* Lets go of the block, and returns a copy that the caller alone holds; any new part is zeroed. */
void *shared_change(const void *block, size_t size);

#endif
