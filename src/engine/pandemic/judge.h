/* How good a position is for the players, as the advisor sees it. */
#ifndef KIBITZER_ENGINE_PANDEMIC_JUDGE_H
#define KIBITZER_ENGINE_PANDEMIC_JUDGE_H

#include "engine/pandemic/game.h"

/* tests/fit/fit_pandemic.c fits these by self-play. */
enum weight {
    W_CURED,
    W_MISSING_1,
    W_MISSING_2,
    W_MISSING_3,
    W_MISSING_4,
    W_READY,
    W_WAY_TO_STATION,
    W_SHARE,
    W_SHARE_FADE,
    W_SHARE_GAP,
    W_RESEARCH,
    W_DRAWS,
    W_SECOND_BEST,
    W_ANY_CARD,
    W_FULL_HAND,
    W_SCARCE,
    W_CUBE_1,
    W_CUBE_2,
    W_CUBE_3,
    W_RISK_1,
    W_RISK_2,
    W_RISK_3,
    W_RISK_NOW,
    W_CHAIN,
    W_LATER,
    W_CURED_CUBES,
    W_OUTBREAK,
    W_DESPERATION,
    W_SHORTAGE,
    W_ERADICATED,
    W_HURRY,
    W_NEAR_DANGER,
    W_MEDIC_NEAR,
    W_COVERAGE,
    W_NEAR_STATION,
    W_TOGETHER,
    W_GRANT,
    W_AIRLIFT,
    W_CALMING_EVENT,
    W_QUIET_AT,
    W_FORECAST_AT,
    WEIGHTS,
};
extern const float pandemic_weights[WEIGHTS];

/* What stays the same while a turn's actions are tried. */
struct outlook {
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

struct outlook outlook_of(const struct pandemic *game, const float *weights);
float judge(const struct pandemic *game, struct outlook *outlook);

#endif
