/* The EVs page: the split between HP and the two defences that takes hits best. */
#ifndef KIBITZER_TAB_POKEMON_EVS_EV_PAGE_H
#define KIBITZER_TAB_POKEMON_EVS_EV_PAGE_H

#include "engine/pokemon/evs.h"
#include "shell/tab.h"

struct ev_study {
    char name[48];
    struct bulk_question question;
};

extern const struct command pokemon_ev_commands[];
extern const struct page pokemon_ev_page;

#endif
