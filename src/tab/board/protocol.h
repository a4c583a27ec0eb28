/* An engine's end of UCI, GTP or AEI: it goes on reading lines while another thread thinks. */
#ifndef KIBITZER_TAB_BOARD_PROTOCOL_H
#define KIBITZER_TAB_BOARD_PROTOCOL_H

#include "base/source.h"
#include "engine/board/rules.h"
#include "shell/call.h"

#include <pthread.h>

struct protocol {
    struct call *call;
    struct source *input;
    pthread_mutex_t speaking;
    const struct rules *rules;
    void *engine;

    /* The search under way. */
    void *position;
    struct effort effort;
    bool until_stopped; /* its answer waits to be asked for */
    atomic_bool unwanted, ended;
    void (*answer)(struct protocol *protocol, const struct thought *thought);
    struct task task;
    pthread_t thread;
    bool has_thread;
};

bool protocol_open(struct protocol *protocol, struct call *call, const struct rules *rules);
/* At the end of input, a search gets a moment to finish before it is stopped. */
bool protocol_close(struct protocol *protocol);
/* Adds the end of the line. */
void protocol_say(struct protocol *protocol, const char *format, ...) PRINTF_LIKE(2);
/* Replaces the engine with a new one. The old one stays if there is no memory for that. */
bool protocol_resize(struct protocol *protocol, size_t memory);

/* Thinks about a copy of the position, and calls `answer` on the thinking thread. */
void protocol_think(struct protocol *protocol, const void *position, const struct effort *effort,
                    bool until_stopped);
/* Ends any search, and waits for it. */
void protocol_stop(struct protocol *protocol, bool wants_answer);

#endif
