/* The systems that are built in. */
#include "base/alloc.h"
#include "base/shared.h"
#include "engine/bridge/bidding/system.h"

#include <pthread.h>

static const unsigned char sayc[] = {
#include "engine/bridge/bidding/systems/sayc.bid.inc"
    0};
static const unsigned char acol[] = {
#include "engine/bridge/bidding/systems/acol.bid.inc"
    0};
static const unsigned char precision[] = {
#include "engine/bridge/bidding/systems/precision.bid.inc"
    0};
static const unsigned char forcing_pass[] = {
#include "engine/bridge/bidding/systems/forcing-pass.bid.inc"
    0};
static const unsigned char terms[] = {
#include "engine/bridge/bidding/systems/terms.bid.inc"
    0};
static const unsigned char notrump[] = {
#include "engine/bridge/bidding/systems/notrump.bid.inc"
    0};
static const unsigned char suit_openings[] = {
#include "engine/bridge/bidding/systems/suits.bid.inc"
    0};
static const unsigned char preempts[] = {
#include "engine/bridge/bidding/systems/preempts.bid.inc"
    0};
static const unsigned char competition[] = {
#include "engine/bridge/bidding/systems/competition.bid.inc"
    0};
static const unsigned char defence[] = {
#include "engine/bridge/bidding/systems/defence.bid.inc"
    0};
static const unsigned char rebids[] = {
#include "engine/bridge/bidding/systems/rebids.bid.inc"
    0};
static const unsigned char continuations[] = {
#include "engine/bridge/bidding/systems/continuations.bid.inc"
    0};
static const unsigned char advances[] = {
#include "engine/bridge/bidding/systems/advances.bid.inc"
    0};
static const unsigned char slams[] = {
#include "engine/bridge/bidding/systems/slams.bid.inc"
    0};
static const unsigned char natural[] = {
#include "engine/bridge/bidding/systems/natural.bid.inc"
    0};

/* The whole systems come first, in the order of SYSTEM_NAMES. */
static const struct {
    const char *name;
    const unsigned char *text;
} texts[] = {{"sayc", sayc},
             {"acol", acol},
             {"precision", precision},
             {"forcing-pass", forcing_pass},
             {"terms", terms},
             {"notrump", notrump},
             {"suits", suit_openings},
             {"rebids", rebids},
             {"continuations", continuations},
             {"preempts", preempts},
             {"competition", competition},
             {"defence", defence},
             {"advances", advances},
             {"slams", slams},
             {"natural", natural}};

const char *system_library_text(const char *name)
{
    for (int i = 0; i < COUNT_OF(texts); i++)
        if (string_equal_any_case(name, texts[i].name))
            return (const char *)texts[i].text;
    return NULL;
}

const struct system *system_built_in(int index)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct system *read[COUNT_OF(texts)]; /* each is read once, and never changes */
    struct error error;
    pthread_mutex_lock(&lock);
    if (!read[index])
        read[index] = system_parse(texts[index].name, (const char *)texts[index].text, &error);
    pthread_mutex_unlock(&lock);
    shared_retain(read[index]);
    return read[index];
}
