/* The quiet positions of play_chess's games, as the network sees them. */
#ifndef KIBITZER_TOOLS_CHESS_CHESS_SAMPLES_H
#define KIBITZER_TOOLS_CHESS_CHESS_SAMPLES_H

#include "engine/chess/survey.h"

/* The pairs are for the mover, then the other side. */
struct sample {
    float target; /* the mover's share of the points */
    float middle_share;
    float end_shares[2]; /* if that side is the stronger */
    uint16_t counts[2];
    struct survey_tally tallies[];
};

struct chess_samples {
    struct sample **items;
    int count;
};

/* The share of the points that a score promises. This sets the scale of the evaluation. */
float expected_points(float score);
/* Adds those of a file's games. */
bool samples_read(struct chess_samples *samples, const char *path);
void samples_free(struct chess_samples *samples);

#endif
