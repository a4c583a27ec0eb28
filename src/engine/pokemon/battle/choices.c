/* What a player may choose. */
#include "engine/pokemon/battle/mechanics.h"

#define FORBIDDING_STATES                                                                          \
    (STATE_BIT(DISABLED) | STATE_BIT(TAUNTED) | STATE_BIT(HEAL_BLOCKED) | STATE_BIT(IMPRISONING))

const char *battle_move_forbidden_by(const struct battle *battle, const struct battler *battler,
                                     int move)
{
    if (!(all_states(battle) & FORBIDDING_STATES) && !battle->gravity)
        return NULL;
    if (HAS(battler, DISABLED) && move == battler->disabled_move)
        return "Disable";
    if (HAS(battler, TAUNTED) && dex_moves[move].category == CATEGORY_STATUS)
        return "Taunt";
    FOR_EACH_BATTLER (foe, battle, standing_foes(battle, battler->slot))
        if (HAS(foe, IMPRISONING) && move_index(foe, move) >= 0)
            return "Imprison";
    if (battle->gravity && (move_effects[move].traits & TRAIT_AIRBORNE))
        return "Gravity";
    if (HAS(battler, HEAL_BLOCKED) && (move_effects[move].traits & TRAIT_HEALING))
        return "Heal Block";
    return NULL;
}

static bool is_locked(const struct battler *battler)
{
    return battler->locked_move != NO_MOVE || HAS(battler, RECHARGING);
}

unsigned battle_usable_moves(const struct battle *battle, int slot)
{
    const struct battler *battler = &battle->battlers[slot];
    const struct member *member = &battler->member;
    int lock = battler->choice_move;
    unsigned usable = 0;
    if (is_locked(battler))
        return 0;
#pragma GCC unroll 4
    for (int i = 0; i < SET_MOVES; i++) { /* without branches, since every playout does this */
        unsigned has_pp = member->pp[i] != 0;
        unsigned is_allowed = (lock == NO_MOVE) | (lock == member->moves[i]);
        usable |= (has_pp & is_allowed) << i;
    }
    if (!(all_states(battle) & (FORBIDDING_STATES | STATE_BIT(ENCORED) | STATE_BIT(TORMENTED))) &&
        !battle->gravity)
        return usable;
    for (unsigned left = usable; left; left &= left - 1) {
        int move = member->moves[lowest_bit(left)];
        if (battle_move_forbidden_by(battle, battler, move) ||
            (HAS(battler, ENCORED) && move != battler->encored_move) ||
            (HAS(battler, TORMENTED) && move == battler->last_move))
            usable &= ~(left & -left);
    }
    return usable;
}

const char *battle_move_hindrance(const struct battle *battle, int slot, int index)
{
    const struct battler *battler = &battle->battlers[slot];
    int move = battler->member.moves[index];
    const char *ban = battle_move_forbidden_by(battle, battler, move);
    if (ban)
        return ban;
    if (!battler->member.pp[index])
        return "its lack of PP";
    if (battler->choice_move != NO_MOVE && battler->choice_move != move)
        return dex_items[BODY(battler)->item].name;
    return HAS(battler, ENCORED) && move != battler->encored_move ? "Encore" : "Torment";
}

bool battle_is_aimed(const struct battle *battle, int slot, int move)
{
    return aim_of(&battle->battlers[slot], move) <= AIM_SELF_OR_PARTNER;
}

bool battle_is_trapped(const struct battle *battle, const struct battler *battler)
{
    if (is_locked(battler))
        return true;
    if (BODY(battler)->item == ITEM_SHED_SHELL)
        return false;
    FOR_EACH_BATTLER (foe, battle, standing_foes(battle, battler->slot)) {
        int ability = BODY(foe)->ability;
        if ((ability == ABILITY_SHADOW_TAG && BODY(battler)->ability != ability) ||
            (ability == ABILITY_ARENA_TRAP && battle_is_grounded(battle, battler)) ||
            (ability == ABILITY_MAGNET_PULL && is_type(battler, TYPE_STEEL)))
            return true;
    }
    return battler->states & (STATE_BIT(TRAPPED) | STATE_BIT(BOUND) | STATE_BIT(ROOTED));
}

/* The slots that a move can be meant for; one, which means nothing, if there is no choice. */
static unsigned aims_for(const struct battle *battle, int slot, int move)
{
    unsigned partner = standing_slots(battle) & 1U << partner_of(slot);
    int aim = aim_of(&battle->battlers[slot], move);
    unsigned aims = 0;
    if (aim == AIM_CHOSEN)
        aims = standing_foes(battle, slot) | partner;
    else if (aim == AIM_FOE)
        aims = standing_foes(battle, slot);
    else if (aim == AIM_SELF_OR_PARTNER)
        aims = 1U << slot | partner;
    return aims ? aims : 1U << (slot ^ 1);
}

int battle_move_choices(const struct battle *battle, int slot, struct choice choices[MAX_CHOICES])
{
    int count = 0;
    for (unsigned left = battle_usable_moves(battle, slot); left; left &= left - 1) {
        int index = lowest_bit(left);
        unsigned aims = battle->slots == SIDES
                            ? 1U << (slot ^ 1)
                            : aims_for(battle, slot, battle->battlers[slot].member.moves[index]);
        for (; aims; aims &= aims - 1)
            choices[count++] = (struct choice){(uint8_t)index, (uint8_t)lowest_bit(aims)};
    }
    if (!count)
        choices[count++] = (struct choice){ACTION_FORCED, (uint8_t)(slot ^ 1)};
    return count;
}

int battle_choices(const struct battle *battle, int slot, const struct choice *partner,
                   struct choice choices[MAX_CHOICES])
{
    bool choosing = battle->phase == BATTLE_CHOOSING;
    int count = choosing ? battle_move_choices(battle, slot, choices) : 0;
    if (choosing && battle_is_trapped(battle, &battle->battlers[slot]))
        return count;
    for (unsigned left = reserves_of(battle, slot); left; left &= left - 1) {
        choices[count] = (struct choice){(uint8_t)(ACTION_SWITCH + lowest_bit(left)), 0};
        count += !choices_clash(choices[count], partner);
    }
    return count;
}

int battle_move_of(const struct battle *battle, int slot, struct choice choice)
{
    const struct battler *battler = &battle->battlers[slot];
    if (choice.action != ACTION_FORCED)
        return choice.action < SET_MOVES ? battler->member.moves[choice.action] : NO_MOVE;
    return battler->locked_move == NO_MOVE ? MOVE_STRUGGLE : battler->locked_move;
}
