/* The Damage page: one attack in full, and two teams against each other. */
#ifndef KIBITZER_TAB_POKEMON_DAMAGE_DAMAGE_PAGE_H
#define KIBITZER_TAB_POKEMON_DAMAGE_DAMAGE_PAGE_H

#include "engine/pokemon/evs.h"
#include "shell/tab.h"

struct matchup {
    struct attack attack;
    const struct team *teams; /* a shared block of two */
    int next_team;            /* that a load replaces */
};

extern const struct command pokemon_damage_commands[];
extern const struct page pokemon_damage_page;

#endif
