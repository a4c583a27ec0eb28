/* Keeps one tab in its part of the state folder, which other copies of the program share. head.h
 * says how they stay out of each other's way. */
#ifndef KIBITZER_SHELL_KEEPING_KEEPER_H
#define KIBITZER_SHELL_KEEPING_KEEPER_H

#include "shell/keeping/aside.h"
#include "shell/keeping/head.h"

struct keeper {
    char *folder, *shelf, *recent; /* NULL where there is no state folder */
    uint64_t copy;                 /* names this run of the program */
    int64_t serial;                /* of the last head that it wrote */
    struct head_name tip;          /* the head that has the state on screen */
    struct ancestry ancestry;
    int64_t changed;      /* as in a head */
    struct asides asides; /* that are not known to be in their files yet */
    bool has_met_newer;
    double next_sweep;
};

void keeper_open(struct keeper *keeper, const char *state_folder, const char *tab_name);
void keeper_close(struct keeper *keeper);

struct session;
struct workspace;

enum keeping {
    KEEP_START,   /* a state that the user has had no hand in */
    KEEP_SETTING, /* written in a moment */
    KEEP_CHANGE,  /* written at once */
};

/* Has the workspace written, with its undo, its redo and what was put aside. */
void keeper_save(struct session *session, struct workspace *workspace, enum keeping why);
/* Takes up what other copies have written since the last look. False if there was nothing. */
bool keeper_take_up(struct session *session, struct workspace *workspace);

#endif
