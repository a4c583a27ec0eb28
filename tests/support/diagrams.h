/* Go positions from diagrams. */
#ifndef KIBITZER_TESTS_SUPPORT_DIAGRAMS_H
#define KIBITZER_TESTS_SUPPORT_DIAGRAMS_H

#include "engine/go/position.h"

/* Rows of X, O and . from the top, with / between them. Black is to move, under Japanese rules. */
struct go_position go_diagram(const char *rows);

#endif
