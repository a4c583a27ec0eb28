/* What the parts of the system reader share. */
#ifndef KIBITZER_ENGINE_BRIDGE_BIDDING_READING_H
#define KIBITZER_ENGINE_BRIDGE_BIDDING_READING_H

#include "engine/bridge/bidding/system.h"

struct system_reader {
    struct system *system;
    struct abbreviation {
        struct label name;
        char parameter; /* a suit variable, or 0 */
        char *text;
        bool is_own; /* from the system's own text, and not from what it includes */
    } * abbreviations;
    int abbreviation_count;
    struct label *tags;
    int tag_count;
    int depth; /* of includes */
    bool in_fallback;
    struct error *error;
};

/* A strain or a variable, whose bit is then added to `variables`; -1 for any other letter. */
int suit_of_letter(char letter, unsigned *variables);
/* Writes out the abbreviations in some text. */
bool reader_expand(struct system_reader *reader, const char *text, struct text *out);
/* Blank text is NO_CONDITION. Adds the letters that need a suit; those `known` are never new. */
bool reader_condition(struct system_reader *reader, const char *text, unsigned known,
                      int *condition, unsigned *variables);

#endif
