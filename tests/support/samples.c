#include "support/samples.h"

struct deal sample_with_voids(struct random *random, int least)
{
    for (;;) {
        struct deal deal = deal_random(random, HAND_SIZE);
        int voids = 0;
        for (int seat = 0; seat < SEATS; seat++)
            for (int suit = 0; suit < SUITS; suit++)
                voids += !cards_in_suit(deal.hands[seat], suit);
        if (voids >= least)
            return deal;
    }
}

struct position sample_position(struct random *random, const struct deal *deal, int played)
{
    int strain = random_below(random, STRAINS);
    struct position position = position_start(deal, strain, random_below(random, SEATS));
    while (played--) {
        int cards[PACK_SIZE];
        int count = cards_list(position_legal(&position), cards);
        position_play(&position, cards[random_below(random, count)]);
    }
    return position;
}
