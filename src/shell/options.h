/* The options that are valid anywhere on any command line. */
#ifndef KIBITZER_SHELL_OPTIONS_H
#define KIBITZER_SHELL_OPTIONS_H

#include "base/random.h"
#include "shell/command.h"
#include "shell/report.h"

struct options {
    enum report_format format;
    bool format_is_implied; /* by the name after --output */
    bool ascii;
    int threads;
    size_t memory; /* in bytes; 0 leaves it to each command */
    bool seeded;
    uint64_t seed;
    int shard, shards;     /* from 1; both 0 without --shard */
    struct label encoding; /* of the files that are read; "" leaves it to each */
    bool help, version;
    char output[1024]; /* a file to write the answer to */
};

extern const struct parameter common_options[];

struct options options_default(void);
/* Moves the common options out of the words, on top of the values already there. */
bool options_take(struct options *options, struct words *words, struct error *error);
struct random options_random(const struct options *options);
/* Whether the record at this place, from 0, is this run's to do. */
bool options_in_shard(const struct options *options, long index);

#endif
