/* Small battles written in a line; fixtures/scenarios.txt explains the notation. */
#ifndef KIBITZER_TESTS_SUPPORT_SCENARIO_H
#define KIBITZER_TESTS_SUPPORT_SCENARIO_H

#include "engine/pokemon/battle/battle.h"

struct lineup scenario_lineup(const char *members);
/* One turn, with the replacements that follow it. */
void scenario_turn(struct battle *battle, const char *orders);
/* Begins a prepared battle, and plays turns that have spaces between them. */
void scenario_play(struct battle *battle, const char *turns, uint64_t seed);
struct battle scenario_battle(struct battle_rules rules, const char *ours, const char *theirs);

#endif
