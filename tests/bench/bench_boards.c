/* The raw speed of Go's playouts and of Arimaa's turn generator: bench_boards go|arimaa */
#include "bench/timing.h"
#include "engine/arimaa/position.h"
#include "engine/arimaa/think.h"
#include "engine/arimaa/turns.h"
#include "engine/go/playout.h"

#include <stdio.h>

enum { SECONDS = 3, GAME_PLIES = 60 };

static double playouts_a_second(const struct go_knowledge *knowledge)
{
    struct random random = random_from_system();
    struct go_board empty;
    double started = cpu_now();
    long count = 0;
    go_clear(&empty, 9);
    for (; count % 256 || cpu_now() < started + SECONDS; count++) {
        struct go_board board = empty;
        go_play_out(&board, knowledge, &random, NULL);
    }
    return (double)count / (cpu_now() - started);
}

/* In the positions of fresh games between weak players. */
static double turns_a_second(void)
{
    struct random random = random_from_system();
    struct turn_list list = {0};
    void *engine = arimaa_engine_new(0);
    double turns = 0;
    double seconds = 0;
    for (int game = 0; game < 4; game++)
        for (struct arimaa_position position = {0};
             position.ply < GAME_PLIES && !arimaa_outcome(&position).over;) {
            struct thought thought;
            double started = cpu_now();
            arimaa_list_turns(&list, &position.board);
            seconds += cpu_now() - started;
            turns += list.count;
            arimaa_think(engine, &position,
                         &(struct effort){.level = 2, .seed = random_next(&random)}, NULL,
                         &thought);
            arimaa_advance(&position, thought.variations[0].moves[0]);
        }
    turn_list_free(&list);
    arimaa_engine_free(engine);
    return turns / seconds;
}

int main(int count, char **arguments)
{
    if (count > 1 && string_equal(arguments[1], "go"))
        printf("9x9 playouts a second: %.0f light, %.0f guided\n", playouts_a_second(NULL),
               playouts_a_second(go_own_knowledge()));
    else
        printf("distinct turns a second: %.1f million\n", turns_a_second() / 1e6);
    return 0;
}
