/* Builds one or two hands to order, equally likely to be any of those that fit.
 *
 * The shapes are drawn by their exact weights. Honours are drawn with odds that are tilted towards
 * the points wanted, and a last draw takes the tilt out again. So however rare the hands are, a few
 * attempts give a pair. */
#ifndef KIBITZER_ENGINE_BRIDGE_DEALING_BUILDER_H
#define KIBITZER_ENGINE_BRIDGE_DEALING_BUILDER_H

#include "engine/bridge/dealing/shuffle.h"
#include "engine/bridge/shapes.h"

enum { NO_SEAT = -1 };

struct hand_order {
    struct deal known; /* cards already placed, in any hand */
    int seats[2];      /* the second may be NO_SEAT */
    /* For each shape or count of points in the first hand, those that the second may have. Without
     * a second hand, that is shape 0 and no points. */
    struct shape_set shapes[SHAPES];
    uint64_t points[MAX_HCP + 1];
};

struct builder;

/* NULL if no hands fit. */
struct builder *builder_new(const struct hand_order *order);
void builder_free(struct builder *builder);
/* How many plain random deals one attempt is worth. */
double builder_gain(const struct builder *builder);
/* Fills the hands in a deal that holds just the known cards. False means: try again. */
bool builder_attempt(const struct builder *builder, struct random *random,
                     struct partial_deal *deal);

#endif
