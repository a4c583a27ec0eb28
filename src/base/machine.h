/* What this machine offers. */
#ifndef KIBITZER_BASE_MACHINE_H
#define KIBITZER_BASE_MACHINE_H

#include <stdbool.h>
#include <stddef.h>

#define MEGABYTE ((size_t)1 << 20)

/* The cores that this process may run on, or as many as its share of processor time fills. */
int machine_cores(void);
/* Physical memory in bytes, or the process's or its container's limit where that is lower. */
size_t machine_memory(void);
/* As many of these threads as there is memory for, and at least one. */
int machine_threads(int wanted);
/* AVX2 with BMI and POPCNT. KIBITZER_PORTABLE=1 hides them, to run the portable code. */
bool machine_has_avx2(void);
/* Marks the twin of a function that only such a processor may run. */
#ifdef __x86_64__
#define WITH_BIT_INSTRUCTIONS __attribute__((target("popcnt,bmi,bmi2")))
#define WITH_AVX2 __attribute__((target("avx2,popcnt,bmi,bmi2")))
#else
#define WITH_BIT_INSTRUCTIONS
#define WITH_AVX2
#endif

/* A large zeroed block that costs nothing until it is touched. It is at most half of the machine's
 * memory, and smaller if need be; `bytes` is set to its size. NULL if there is none to be had. */
void *machine_reserve(size_t *bytes);
void machine_release(void *block, size_t bytes);

#endif
