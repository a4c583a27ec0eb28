/* Dealing, odds and suit combinations, beside the dealer program.
 *
 *   bench_dealing KIBITZER DEALER
 *
 * With KIBITZER_DATA, it also runs the public scripts and suit goals. */
#include "base/alloc.h"
#include "base/file.h"
#include "engine/bridge/odds/tables.h"
#include "shell/command.h"
#include "timing.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RARE                                                                                       \
    "hcp(north) >= 20 and hcp(north) <= 22 and shape(north, any 4333 + any 4432 + any 5332) and "  \
    "spades(south) >= 5 and hearts(south) >= 5 and hcp(south) >= 10"

static const char *ours, *theirs;
static char output[] = "bench-dealing-XXXXXX";

/* Both write their whole output to a file. After an odd number of PBN boards dealer leaves out the
 * line that says how many it produced, so those are counted. */
static double matches_a_second(const char *const *arguments)
{
    struct text printed = {0};
    struct error error;
    double seconds = run_program_into(arguments, output).cpu;
    double matches = 0;
    file_read(output, 1 << 30, &printed, &error);
    char *rest = printed.data;
    for (const char *line; rest && (line = string_split(&rest, '\n'));) {
        matches += string_starts_any_case(line, "[Deal ");
        if (string_starts_any_case(line, "Produced "))
            matches = strtod(line + strlen("Produced "), NULL);
    }
    text_free(&printed);
    if (matches <= 0) {
        fprintf(stderr, "%s produced nothing\n", arguments[0]);
        exit(1);
    }
    return matches / seconds;
}

static double bench_script(const char *path)
{
    const char *deals = "3000000";
    double peer = matches_a_second((const char *[]){theirs, "-g", deals, "-p", deals, path, NULL});
    double own = matches_a_second((const char *[]){ours, "bridge", "dealer", "--threads", "1", "-g",
                                                   deals, "-p", deals, path, NULL});
    printf("  %-20s %10.0f matches a second; dealer %7.0f (%.1fx)\n", file_base_name(path), own,
           peer, own / peer);
    return own / peer;
}

static void bench_scripts(const char *data)
{
    glob_t found;
    double logarithms = 0;
    int count = 0;
    if (glob(label_printf("%s/dealer/*.dlr", data).text, 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        if (!strstr(found.gl_pathv[i], "operator")) {
            logarithms += log(bench_script(found.gl_pathv[i]));
            count++;
        }
    }
    printf("scripts, geometric mean of %d: %.1fx dealer\n", count, exp(logarithms / count));
    globfree(&found);
}

static double run_peer_script(const char *script, const char *deals)
{
    char path[] = "bench-script-XXXXXX";
    struct text text = {0};
    struct error error;
    close(mkstemp(path));
    text_add(&text, script);
    file_write(path, &text, &error);
    double seconds =
        run_program((const char *[]){theirs, "-g", deals, "-p", deals, path, NULL}).cpu;
    unlink(path);
    text_free(&text);
    return seconds;
}

static void bench_sampling(void)
{
    double peer = 1e7 / run_peer_script("action average 1\n", "10000000");
    double own = 1e8 / run_program((const char *[]){ours, "bridge", "simulate", "--threads", "1",
                                                    "--deals", "100000000", NULL})
                           .cpu;
    printf("simulate: %.1f million deals a second; dealer with no condition %.2f (%.1fx)\n",
           own / 1e6, peer / 1e6, own / peer);

    /* The peer finds too few to count, so it is credited with its expected share of the deals. */
    peer = 1e7 / 108809 / run_peer_script("condition " RARE "\naction printoneline\n", "10000000");
    own = 1e6 / run_program((const char *[]){ours, "bridge", "deal", "--threads", "1", "--count",
                                             "1000000", "--where", (RARE), NULL})
                    .cpu;
    printf("1 deal in 108,809: %.0f matches a second; dealer %.1f (%.0fx)\n", own, peer,
           own / peer);
}

static void bench_exact(const char *data)
{
    double slowest = 0;
    for (int kind = 0; kind < ODDS_KINDS; kind++)
        slowest = fmax(slowest,
                       run_program((const char *[]){ours, "bridge", "odds",
                                                    choice_name(ODDS_TABLE_NAMES, kind).text, NULL})
                           .cpu);
    printf("the slowest exact table: %.3f s\n", slowest);
    FILE *goals = data ? fopen(label_printf("%s/suits/combinations.tsv", data).text, "r") : NULL;
    char north[16], south[16], need[16];
    int count = 0;
    for (slowest = 0; goals && fscanf(goals, "%15s %15s %15s%*[^\n]", north, south, need) == 3;) {
        if (is_digit(*need)) {
            slowest = fmax(slowest, run_program((const char *[]){ours, "bridge", "suit", north,
                                                                 south, "--need", need, NULL})
                                        .cpu);
            count++;
        }
    }
    if (goals) {
        printf("the slowest of %d suit goals: %.3f s\n", count, slowest);
        fclose(goals);
    }
}

/* Among the hardest: a gap lies below nearly every card. */
static void bench_scattered_suits(void)
{
    static const char *const holdings[][2] = {
        {"KJ975", "-"}, {"KJ9753", "-"}, {"KJ975", "3"}, {"KJ97", "5"}};
    for (int i = 0; i < COUNT_OF(holdings); i++) {
        const char *arguments[] = {ours,           "bridge", "suit", holdings[i][0],
                                   holdings[i][1], "--most", NULL};
        printf("the most tricks from %s opposite %s: %.3f s\n", holdings[i][0], holdings[i][1],
               run_program(arguments).cpu);
    }
}

int main(int argc, char **argv)
{
    const char *data = getenv("KIBITZER_DATA");
    if (argc != 3) {
        fputs("usage: bench_dealing KIBITZER DEALER\n", stderr);
        return 2;
    }
    ours = argv[1];
    theirs = argv[2];
    close(mkstemp(output));
    if (data)
        bench_scripts(data);
    unlink(output);
    bench_sampling();
    bench_exact(data);
    bench_scattered_suits();
    return 0;
}
