/* What each legal card brings, double dummy, over some layouts. */
#ifndef KIBITZER_ENGINE_BRIDGE_ROBOT_SURVEY_H
#define KIBITZER_ENGINE_BRIDGE_ROBOT_SURVEY_H

#include "engine/bridge/robot/layouts.h"
#include "engine/bridge/solver/solver.h"

#define SCORING_NAMES "imps|matchpoints"
enum scoring { SCORING_IMPS, SCORING_MATCHPOINTS };

/* An average, with its standard error. That is 0 if every layout was solved. */
struct estimate {
    double value, error;
};

struct outlook {
    card_set legal;
    int choice;
    int samples;
    bool is_exhaustive;
    bool is_planned; /* the choice is for one line's sake, against the figures */
    struct prospect {
        struct estimate tricks; /* declarer's */
        struct estimate makes;  /* the share of layouts */
        struct estimate score;  /* for the side on play */
        struct estimate best;   /* the share in which no card does better */
    } cards[CARD_LIMIT];
};

struct survey {
    const struct seat_view *view;
    const struct layouts *layouts;
    enum scoring scoring;
    struct card_values *values; /* of the first `count` layouts */
    int count;
    double surprise; /* how far their totals have been above the solver's estimates */
    bool is_limited;
    uint64_t cards_left;       /* that the solvers may still play, if so */
    int scores[HAND_SIZE + 1]; /* for the side on play, by declarer's tricks */
    /* What that side loses when declarer takes so many tricks where best play gives so many. It is
     * in IMPs; at matchpoints, any trick counts as SURVEY_TOP. */
    double losses[HAND_SIZE + 1][HAND_SIZE + 1];
};
enum { SURVEY_TOP = 5 };

struct survey survey_begin(const struct seat_view *view, const struct layouts *layouts,
                           enum scoring scoring);
void survey_end(struct survey *survey);
/* Solves on to so many layouts, with a thread for each solver. False when stopped, or when the
 * cards ran out first. */
bool survey_extend(struct survey *survey, int count, struct solver *const *solvers, int threads,
                   const struct task *task);

/* Of these cards, those that lose least, or within a margin of that. */
card_set survey_best(const struct survey *survey, card_set cards, double margin);
/* How much more one card loses than another, and how many more tricks it gives away. */
struct estimate survey_cost(const struct survey *survey, int card, int other);
struct estimate survey_cost_in_tricks(const struct survey *survey, int card, int other);
/* Everything but the choice. */
void survey_sum_up(const struct survey *survey, struct outlook *outlook);

#endif
