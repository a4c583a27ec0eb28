/* Chooses a card from what one player can see, by solving layouts that fit it. */
#ifndef KIBITZER_ENGINE_BRIDGE_ROBOT_ROBOT_H
#define KIBITZER_ENGINE_BRIDGE_ROBOT_ROBOT_H

#include "engine/bridge/robot/view.h"
#include "engine/bridge/solver/solver.h"

#define STYLE_NAMES "sample|thumb"
#define SCORING_NAMES "imps|matchpoints"

enum play_style {
    STYLE_SAMPLE, /* each layout is solved double dummy */
    STYLE_THUMB,
};
enum scoring { SCORING_IMPS, SCORING_MATCHPOINTS };
enum { ROBOT_USUAL_SAMPLES = 48, ROBOT_MAX_SAMPLES = 100000 };

struct robot {
    enum play_style style;
    enum scoring scoring;
    int samples;
    struct solver **solvers; /* one for each thread */
    int threads;
};

/* What each legal card is expected to bring. */
struct outlook {
    card_set legal;
    int choice;
    int samples;
    struct prospect {
        double tricks; /* declarer's */
        double makes;  /* the share of layouts */
        double score;  /* for the side on play */
        double best;   /* the share in which no card does better */
    } cards[CARD_LIMIT];
};

struct robot robot_new(enum play_style style, enum scoring scoring, int samples, int threads,
                       size_t memory);
void robot_free(struct robot *robot);
/* Both are false, or NO_CARD, when stopped. The result does not depend on the number of threads. */
bool robot_consider(const struct robot *robot, const struct seat_view *view, struct random *random,
                    struct outlook *outlook, const struct task *task);
/* Thinks only if there is a real choice. */
int robot_choose(const struct robot *robot, const struct seat_view *view, struct random *random,
                 const struct task *task);

#endif
