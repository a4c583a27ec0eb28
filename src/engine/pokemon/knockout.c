/* The chance of a knockout, by following the defender's HP through every hit. */
#include "base/numbers.h"
#include "engine/pokemon/damage.h"

#include <string.h>

int attack_hits(const struct attack *attack)
{
    const struct move *move = &dex_moves[attack->move];
    int usual = attack->attacker.set.ability == ABILITY_SKILL_LINK ? move->most_hits : 3;
    return clamp_int(attack->hits ? attack->hits : usual, move->least_hits, move->most_hits);
}

void attack_knockouts(const struct attack *attack, double chances[KNOCKOUT_HITS])
{
    struct attack next = *attack;
    int *item = &next.defender.set.item;
    int hits = attack_hits(attack);
    double with_hp[MAX_STAT + 1] = {0};
    with_hp[attack->defender.hp] = 1;
    for (int hit = 0; hit < hits * KNOCKOUT_HITS; hit++) {
        double after[MAX_STAT + 1] = {with_hp[0]};
        for (int hp = 1; hp <= attack->defender.hp; hp++) {
            int rolls[ROLLS];
            int floor =
                attack->move == MOVE_FALSE_SWIPE ||
                (*item == ITEM_FOCUS_SASH && hp == attack->defender.stats.of[STAT_HP] && !hit);
            next.defender.hp = hp;
            if (with_hp[hp] <= 0)
                continue;
            attack_rolls(&next, rolls, NULL);
            for (int i = 0; i < ROLLS; i++)
                after[max_int(hp - rolls[i], floor)] += with_hp[hp] / ROLLS;
        }
        memcpy(with_hp, after, sizeof after);
        chances[hit / hits] = with_hp[0];
        if (dex_items[*item].resists != TYPE_NONE) /* The berry is eaten. */
            *item = ITEM_NONE;
    }
}
