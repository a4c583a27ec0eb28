/* Fits the chess evaluation to the games of play_chess.
 *
 *   fit_chess EPOCHS [FILE...] > src/engine/chess/weights.inc
 *
 * It always starts from the beginner's piece values, and with no file prints just those. The last
 * positions are kept out of the fit, to measure its error. */
#include "base/random.h"
#include "base/text.h"
#include "engine/chess/network.h"
#include "tools/chess/chess_samples.h"
#include "tools/trainer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { BATCH = 2048, KEPT_OUT_ONE_IN = 40, ROW = 2 * UNITS };
/* The outputs are two more rows after the inputs. */
enum { OUTPUT_ROW = CHESS_TERM_COUNT, ROWS = OUTPUT_ROW + 2 };

enum { WARMING_STEPS = 500 };
static const float full_rate = 0.5F;
/* Holds the weights of rare terms near zero. */
static const float shrinkage = 0.2F;

struct fit {
    _Alignas(64) float weights[ROWS][ROW];
    float gradient[ROWS][ROW], momentum[ROWS][ROW], scale[ROWS][ROW];
};

/* Nearly all the time goes here. */
INLINE void add_row(float *sums, const float *row, int times)
{
    typedef float lanes __attribute__((vector_size(32), aligned(4), may_alias));
#pragma GCC unroll 8
    for (size_t part = 0; part < ROW * sizeof *row / sizeof(lanes); part++)
        ((lanes *)sums)[part] += (float)times * ((const lanes *)row)[part];
}

/* What the network made of one sample. */
struct pass {
    float units[ROW], slopes[ROW];
    float shares[2]; /* by stage */
    float miss;
};

static void run_forward(const struct fit *fit, const struct sample *sample, struct pass *pass)
{
    float sums[2][ROW];
    const struct survey_tally *tally = sample->tallies;
    for (int who = 0; who < 2; who++) {
        float sum[ROW] = {0};
        for (int i = 0; i < sample->counts[who]; i++, tally++)
            add_row(sum, fit->weights[tally->term], tally->times);
        memcpy(sums[who], sum, sizeof sum);
    }
    for (int who = 0; who < 2; who++) {
        for (int unit = 0; unit < UNITS; unit++) {
            float sum = sums[who][unit] + sums[!who][UNITS + unit];
            struct activation active = {.value = sum, .slope = 1};
            if (unit >= PLAIN_UNITS)
                active = trainer_activate(sum, UNIT_SCALE - 1, UNIT_SCALE);
            pass->units[who * UNITS + unit] = active.value;
            pass->slopes[who * UNITS + unit] = active.slope;
        }
    }
    float values[2] = {0};
    for (int stage = 0; stage < 2; stage++)
        for (int k = 0; k < ROW; k++)
            values[stage] += pass->units[k] * fit->weights[OUTPUT_ROW + stage][k] / UNIT_SCALE;
    pass->shares[MIDDLEGAME] = sample->middle_share;
    pass->shares[ENDING] = sample->end_shares[values[ENDING] < 0];
    pass->miss =
        expected_points(values[0] * pass->shares[0] + values[1] * pass->shares[1]) - sample->target;
}

static void run_backward(struct fit *fit, const struct sample *sample, const struct pass *pass)
{
    float blame[2][ROW] = {0};
    for (int stage = 0; stage < 2; stage++) {
        float miss = pass->miss * pass->shares[stage] / UNIT_SCALE;
        for (int k = 0; k < ROW; k++) {
            fit->gradient[OUTPUT_ROW + stage][k] += miss * pass->units[k];
            blame[0][k] += miss * pass->slopes[k] * fit->weights[OUTPUT_ROW + stage][k];
        }
    }
    for (int k = 0; k < ROW; k++)
        blame[1][k] = blame[0][k ^ UNITS];
    const struct survey_tally *tally = sample->tallies;
    for (int who = 0; who < 2; who++)
        for (int i = 0; i < sample->counts[who]; i++, tally++)
            add_row(fit->gradient[tally->term], blame[who], tally->times);
}

/* `share` is the part of all the samples that the gradient sums. */
static void take_step(struct fit *fit, float rate, float share)
{
    for (int row = 0; row < ROWS; row++) {
        float pull = row > TERM_ALWAYS && row < OUTPUT_ROW ? shrinkage * share : 0;
        trainer_step((struct trained_row){.width = ROW,
                                          .weights = fit->weights[row],
                                          .gradient = fit->gradient[row],
                                          .momentum = fit->momentum[row],
                                          .scale = fit->scale[row],
                                          .rate = rate,
                                          .pull = pull,
                                          .least_scale = 1e-8F});
    }
}

static float kept_out_error(const struct fit *fit, const struct chess_samples *samples, int first)
{
    double sum = 0;
    for (int i = first; i < samples->count; i++) {
        struct pass pass;
        run_forward(fit, samples->items[i], &pass);
        sum += (double)(pass.miss * pass.miss);
    }
    return (float)sqrt(sum / (samples->count - first));
}

static void fit_samples(struct fit *fit, const struct chess_samples *samples, int epochs)
{
    struct random random = random_from_seed(1);
    int fitted = samples->count - samples->count / KEPT_OUT_ONE_IN;
    int steps = epochs * (fitted / BATCH);
    /* Units that start alike would stay alike. */
    for (int row = 0; row < ROWS; row++) {
        float spread = row < OUTPUT_ROW ? 0.01F : 0.1F;
        for (int k = 0; k < ROW; k++)
            if (k % UNITS >= PLAIN_UNITS)
                fit->weights[row][k] =
                    row == TERM_ALWAYS ? 50 : spread * (float)(random_below(&random, 601) - 300);
    }
    for (int step = 0; step < steps; step++) {
        const struct sample *batch[BATCH];
        for (int i = 0; i < BATCH; i++)
            batch[i] = samples->items[random_below(&random, fitted)];
        for (int i = 0; i < BATCH; i++) {
            struct pass pass;
            for (size_t line = 0; line < 8; line++)
                __builtin_prefetch((const char *)batch[(i + 2) % BATCH] + 64 * line);
            run_forward(fit, batch[i], &pass);
            run_backward(fit, batch[i], &pass);
        }
        float pace = trainer_warmth(step, WARMING_STEPS) * (1 - (float)step / (float)steps);
        take_step(fit, full_rate * pace, (float)BATCH / (float)fitted);
    }
    for (int row = 0; row < ROWS; row++)
        for (int k = 0; k < ROW; k++)
            fit->weights[row][k] = roundf(fit->weights[row][k]);
    fprintf(stderr, "%d positions, error %.5f on those kept out\n", samples->count,
            (double)kept_out_error(fit, samples, fitted));
}

static void print_weights(const struct fit *fit)
{
#define TERM_START(name, count) [TERM_##name] = #name,
    static const char *const starts[ROWS] = {CHESS_TERMS(TERM_START)};
    puts("{");
    for (int row = 0; row < ROWS; row++) {
        if (starts[row])
            printf("/* %s */\n", starts[row]);
        if (row == OUTPUT_ROW)
            puts("}, {");
        int16_t rounded[ROW];
        for (int k = 0; k < ROW; k++)
            rounded[k] = (int16_t)fit->weights[row][k];
        trainer_print_row(rounded, ROW);
    }
    puts("}");
}

int main(int argc, char **argv)
{
    static struct fit fit;
    struct chess_samples samples = {0};
    int epochs;
    if (argc < 2 || !string_to_int(argv[1], 1, 1000, &epochs)) {
        fputs("usage: fit_chess EPOCHS [FILE...]\n", stderr);
        return 2;
    }
    for (int stage = 0; stage < 2; stage++) {
        for (int kind = PAWN; kind <= QUEEN; kind++)
            fit.weights[TERM_MATERIAL + kind - PAWN][stage] = (float)chess_plain_values[kind];
        fit.weights[OUTPUT_ROW + stage][stage] = UNIT_SCALE;
        fit.weights[OUTPUT_ROW + stage][UNITS + stage] = -UNIT_SCALE;
    }
    int next = 2;
    while (next < argc && samples_read(&samples, argv[next]))
        next++;
    if (next < argc) {
        fprintf(stderr, "fit_chess: %s cannot be read as games\n", argv[next]);
    } else {
        if (samples.count >= BATCH)
            fit_samples(&fit, &samples, epochs);
        trainer_print_command(argc, argv);
        print_weights(&fit);
    }
    samples_free(&samples);
    return next < argc;
}
