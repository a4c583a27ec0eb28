/* The Arimaa network in floating point, and its learning from games by temporal differences. */
#ifndef KIBITZER_TOOLS_ARIMAA_ARIMAA_LEARNER_H
#define KIBITZER_TOOLS_ARIMAA_ARIMAA_LEARNER_H

#include "tools/arimaa/arimaa_games.h"

struct learner;

/* It starts by trusting the survey's judgements. Free it with free(). */
struct learner *learner_new(struct random *random);
/* Gathers what one game teaches. Returns the mean square of its errors. */
double learner_study(struct learner *learner, const struct arimaa_game *game);
/* Acts on what was gathered; `pace` is at most 1, and `games` is how many there are to study. */
void learner_step(struct learner *learner, float pace, int games);
/* The weights, averaged over the last few hundred steps. */
void learner_export(const struct learner *learner, struct arimaa_network *network);

#endif
