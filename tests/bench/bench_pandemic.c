/* How long Pandemic's exact odds take, at the start of every turn of some games. */
#include "base/shared.h"
#include "engine/pandemic/advisor.h"
#include "engine/pandemic/odds.h"

#include <math.h>
#include <stdio.h>

int main(void)
{
    struct random random = random_from_system();
    struct error error;
    const struct pandemic_map *map = map_read(NULL, &error);
    double total = 0;
    double worst = 0;
    int count = 0;
    for (int i = 0; i < 300; i++) {
        struct pandemic_options options = {2 + i % 4, 4 + i % 3, 2, true};
        deal_roles(&options, 0, &random);
        struct pandemic game = pandemic_new(map, &options);
        struct decks decks = decks_shuffle(&game, &random);
        while (!game.ending) {
            if (game.phase == PHASE_ACTIONS && game.left == ACTIONS_IN_A_TURN) {
                double start = clock_now();
                pandemic_odds_free(pandemic_odds_new(&game));
                double taken = clock_now() - start;
                total += taken;
                worst = fmax(worst, taken);
                count++;
            }
            advisor_advance(&game, &decks, &(struct advice_effort){0});
        }
    }
    printf("odds of %d turns: mean %.2f ms, worst %.1f ms\n", count, 1000 * total / count,
           1000 * worst);
    shared_release(map);
    return 0;
}
