/* What can be said of a script's terms from the shapes and points of some hands alone. */
#ifndef KIBITZER_ENGINE_BRIDGE_DEALING_RANGES_H
#define KIBITZER_ENGINE_BRIDGE_DEALING_RANGES_H

#include "engine/bridge/deal.h"
#include "engine/bridge/dealing/expression.h"

enum { NOT_KNOWN = -1 };

struct range {
    int low, high;
};

struct outline {
    int shapes[SEATS], points[SEATS]; /* or NOT_KNOWN */
};

/* Some terms with all that they depend on, and room for their ranges. */
struct ranging {
    const struct terms *terms;
    struct deal known;
    int *order;
    int count;
    struct range *ranges; /* by term */
};

struct outline outline_unknown(void);
struct ranging ranging_new(const struct terms *terms, const struct deal *known, const int *roots,
                           int root_count);
void ranging_free(struct ranging *ranging);
/* Works out the ranges of all the terms that use one of these things, and keeps the others'. */
void ranging_update(struct ranging *ranging, const struct outline *outline, unsigned uses);
void ranging_update_all(struct ranging *ranging, const struct outline *outline);

static inline bool range_may_hold(struct range range)
{
    return range.low || range.high;
}

static inline bool range_must_hold(struct range range)
{
    return range.low > 0 || range.high < 0;
}

#endif
