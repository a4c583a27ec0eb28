/* What this machine offers. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include <stdbool.h>
#include <stddef.h>

#define MEGABYTE ((size_t)1 << 20)

/* The cores that this process may run on. */
int machine_cores(void);
/* Physical memory in bytes, or the process's or its container's limit where that is lower. */
size_t machine_memory(void);
/* AVX2 with BMI and POPCNT. KIBITZER_PORTABLE=1 hides them, to run the portable code. */
bool machine_has_avx2(void);

#endif
