/* How good a position is for the players, as the advisor sees it. */
#ifndef KIBITZER_ENGINE_PANDEMIC_JUDGE_H
#define KIBITZER_ENGINE_PANDEMIC_JUDGE_H

#include "engine/pandemic/game.h"

/* src/tools/pandemic/fit_pandemic.c fits these by self-play. */
/* clang-format off */
#define PANDEMIC_WEIGHTS(X) \
    X(CURED) X(MISSING_1) X(MISSING_2) X(MISSING_3) X(MISSING_4) \
    X(READY) X(WAY_TO_STATION) X(SHARE) X(SHARE_FADE) X(SHARE_GAP) \
    X(RESEARCH) X(DRAWS) X(SECOND_BEST) X(ANY_CARD) X(FULL_HAND) \
    X(SCARCE) X(CUBE_1) X(CUBE_2) X(CUBE_3) X(RISK_1) \
    X(RISK_2) X(RISK_3) X(RISK_NOW) X(CHAIN) X(LATER) \
    X(CURED_CUBES) X(OUTBREAK) X(DESPERATION) X(SHORTAGE) X(ERADICATED) \
    X(HURRY) X(NEAR_DANGER) X(MEDIC_NEAR) X(COVERAGE) X(NEAR_STATION) \
    X(TOGETHER) X(GRANT) X(AIRLIFT) X(CALMING_EVENT) X(QUIET_AT) \
    X(FORECAST_AT)
/* clang-format on */
#define WEIGHT_CONSTANT(name) W_##name,
enum weight { PANDEMIC_WEIGHTS(WEIGHT_CONSTANT) WEIGHTS };
extern const float pandemic_weights[WEIGHTS];

/* What stays the same while a turn's actions are tried. */
struct pandemic_outlook {
    const float *weights;
    float this_turn[MAX_CITIES],
        soon[MAX_CITIES]; /* about the chance that the city's card is drawn */
    float caution;        /* how much cubes matter beside cures */
    bool has_bit_instructions;
    /* For the stations that were last seen. */
    city_set stations;
    uint8_t to_station[MAX_CITIES];
    float coverage;
};

struct pandemic_outlook pandemic_outlook_of(const struct pandemic *game, const float *weights);
float pandemic_judge(const struct pandemic *game, struct pandemic_outlook *outlook);

#endif
