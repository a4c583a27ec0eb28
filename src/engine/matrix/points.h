/* A set of exact vectors, numbered in the order in which they were first added. */
#ifndef KIBITZER_ENGINE_MATRIX_POINTS_H
#define KIBITZER_ENGINE_MATRIX_POINTS_H

#include "engine/matrix/walk.h"

/* Starts as {0}. */
struct points {
    struct table *items;
    int count;
    int *slots; /* a hash table of numbers, plus one */
    int slot_count;
};

/* Takes the vector, and gives its number. */
int points_add(struct points *points, struct table *vector);
void points_free(struct points *points);
/* Some of a vertex's variables, scaled to add up to 1. */
struct table mixture_at(const struct dictionary *vertex, int first, int count);

#endif
