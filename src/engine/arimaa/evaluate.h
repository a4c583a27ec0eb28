/* What a position is worth to the side to move, with the first rabbit at about 100. */
#ifndef KIBITZER_ENGINE_ARIMAA_EVALUATE_H
#define KIBITZER_ENGINE_ARIMAA_EVALUATE_H

#include "engine/arimaa/board.h"

enum { MOST_STRONGER = 8, TRAP_REACH = 6, HUNTER_REACH = 5, MOST_MOBILITY = 12 };
/* A piece acts as the animal that has as many stronger enemies in a full army. */
enum { PARTS = 5 };

/* Shares are percentages. The values are set by judgement: those that tests/fit/fit_arimaa.c finds
 * by self-play did worse against bot_sharp. */
union arimaa_weights {
    struct {
        float pieces[MOST_STRONGER + 1]; /* by the number of stronger enemies */
        float rabbits[8];                /* the last one first */

        /* A piece's weight at a trap is its might times its nearness. */
        float mights[MOST_STRONGER + 1], rabbit_might;
        float nearness[5];
        float control[2], control_half; /* of a home trap and of an away one */
        float guards[2][5];

        /* A trap's danger to one side, and from that the threat to each piece. */
        float even_danger, danger_range, danger_half, tied_share;
        float danger_by_guards[5];
        float threat_by_trap[TRAP_REACH + 1], threat_by_hunter[HUNTER_REACH], threat_by_part[PARTS];
        float lesser_hunter_share, hostage_share, frame_share, worst_threat_share;
        float frozen[PARTS], lonely[PARTS];

        float elephant_mobility[MOST_MOBILITY + 1];
        float rabbit_pressure[6]; /* from the second rank */
        float rabbit_endgame, open_lane, wide_defender, supporter, safe_trap;
        float wing_defenders[4];    /* by how many are at home on a wing */
        float camel_by_elephant[6]; /* by its distance from the enemy's */
        float tempo;
        /* From the side's own edge, and from the side of the board to its middle. */
        float places[ANIMALS - 1][8][4];
    };
    float all[312];
};
extern const union arimaa_weights arimaa_weights;

int arimaa_material(const struct arimaa_board *board);
float arimaa_weigh(const struct arimaa_board *board, const union arimaa_weights *weights);
/* The expected result, from 0 to 1. */
double arimaa_chance(double score);

#endif
