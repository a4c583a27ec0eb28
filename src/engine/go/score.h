/* Counting a game, and deciding which stones are dead. */
#ifndef KIBITZER_ENGINE_GO_SCORE_H
#define KIBITZER_ENGINE_GO_SCORE_H

#include "engine/go/position.h"

struct go_count {
    uint8_t land[GO_POINTS]; /* whose territory each point is, under dead stones too; or GO_EMPTY */
    int territory[2], stones[2], prisoners[2];
    double points[2], lead; /* with komi; the lead is Black's */
};

/* Takes a moment if the position is not settled, since it must then propose dead stones itself. */
struct go_count go_count(const struct go_position *position);
/* Proposes dead stones by playouts, the same ones every time. */
void go_settle(struct go_position *position);
/* Likewise from an expected ownership, which is 1 where Black is sure of a point. */
void go_settle_by(struct go_position *position, const double *ownership);
enum go_fate { FATE_ALIVE, FATE_DEAD, FATE_SEKI };
/* For each stone. */
void go_list_fates(const struct go_position *position, enum go_fate *fates);
/* Marks or unmarks the stones of one colour that no enemy stone parts from this one. */
void go_toggle_dead(struct go_position *position, int point);

#endif
