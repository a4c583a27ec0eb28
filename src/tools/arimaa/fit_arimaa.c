/* Fits Arimaa's network by self-play: fit_arimaa FILE ROUNDS > weights.inc
 *
 * It always starts from an untrained network, and first studies the games that are already in the
 * file. Each round then adds games to the file, and studies the later part of it again. */
#include "base/alloc.h"
#include "base/text.h"
#include "tools/arimaa/arimaa_learner.h"
#include "tools/trainer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { GAMES_IN_A_ROUND = 200, STEPS_IN_A_ROUND = 200, GAMES_IN_A_STEP = 12 };

enum { WARMING_STEPS = 300 };
/* The earliest games are too weak to be worth studying. */
static const double studied_share = 0.75;

struct school {
    struct arimaa_game *games;
    int game_count, steps_taken;
    struct learner *learner;
    struct random random;
};

static void add_game(struct school *school, const struct arimaa_game *game)
{
    school->games = alloc_grow(school->games, (size_t)school->game_count, sizeof *game);
    school->games[school->game_count++] = *game;
}

/* The pace moves evenly from the first to the last. */
static void study(struct school *school, int steps, float first_pace, float last_pace)
{
    double squares = 0;
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < GAMES_IN_A_STEP; i++) {
            int age = (int)(school->game_count * studied_share * random_unit(&school->random));
            squares += learner_study(school->learner, &school->games[school->game_count - 1 - age]);
        }
        float pace = first_pace + (last_pace - first_pace) * (float)step / (float)steps;
        learner_step(school->learner, pace * trainer_warmth(++school->steps_taken, WARMING_STEPS),
                     school->game_count);
    }
    if (steps)
        fprintf(stderr, "%d games, error %.4f\n", school->game_count,
                sqrt(squares / steps / GAMES_IN_A_STEP));
}

static bool play_round(struct school *school, const struct arimaa_network *network, FILE *file)
{
    const struct arimaa_network *both[2] = {network, network};
    for (int i = 0; i < GAMES_IN_A_ROUND; i++) {
        struct arimaa_game game;
        play_quick_game(both, &school->random, &game);
        add_game(school, &game);
        if (fwrite(&game, sizeof game, 1, file) != 1)
            return false;
    }
    return fflush(file) == 0;
}

static void print_network(const struct arimaa_network *network)
{
    enum { FEATURES_OF_A_KIND = FEATURE_COUNT / FEATURE_KINDS };
    static const char *const starts[FEATURE_KINDS] = {
        [FEATURE_PIECE] = "PIECE",      [FEATURE_FROZEN] = "FROZEN", [FEATURE_HELD] = "HELD",
        [FEATURE_HUNTED] = "HUNTED",    [FEATURE_LONELY] = "LONELY", [FEATURE_GUARDS] = "GUARDS",
        [FEATURE_DANGER] = "DANGER",    [FEATURE_LEADER] = "LEADER", [FEATURE_LANE] = "LANE",
        [FEATURE_MOBILITY] = "MOBILITY"};
    puts(".inputs = {");
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        const char *name = starts[feature / FEATURES_OF_A_KIND];
        if (name && feature % FEATURES_OF_A_KIND == 0)
            printf("/* %s */\n", name);
        trainer_print_row(network->inputs[feature], ARIMAA_UNITS);
    }
    puts("},\n.biases =");
    trainer_print_row(network->biases, ARIMAA_UNITS);
    puts(".outputs = {");
    trainer_print_row(network->outputs[0], ARIMAA_UNITS);
    trainer_print_row(network->outputs[1], ARIMAA_UNITS);
    puts("},\n.shares =");
    trainer_print_row(network->shares, ARIMAA_UNITS);
}

int main(int count, char **arguments)
{
    static struct arimaa_network network;
    struct school school = {.random = random_from_system()};
    int rounds;
    FILE *file = count == 3 && string_to_int(arguments[2], 0, 100000, &rounds)
                     ? fopen(arguments[1], "a+b")
                     : NULL;
    if (!file) {
        fputs("usage: fit_arimaa FILE ROUNDS, where the file can be written\n", stderr);
        return 2;
    }
    for (struct arimaa_game game; fread(&game, sizeof game, 1, file) == 1;)
        add_game(&school, &game);
    /* A run that was killed may have left part of a game. */
    bool is_saved = !ftruncate(fileno(file), school.game_count * (off_t)sizeof *school.games);
    school.learner = learner_new(&school.random);
    study(&school, school.game_count / 4, 1, 0.05F);
    learner_export(school.learner, &network);
    for (int round = 0; round < rounds && is_saved; round++) {
        is_saved = play_round(&school, &network, file);
        study(&school, STEPS_IN_A_ROUND, 0.5F, 0.5F);
        learner_export(school.learner, &network);
    }
    trainer_print_command(count, arguments);
    print_network(&network);
    if (fclose(file) || !is_saved) {
        perror(arguments[1]);
        is_saved = false;
    }
    free(school.learner);
    free(school.games);
    return !is_saved;
}
