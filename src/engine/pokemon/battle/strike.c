/* An attack that has reached its target: its hits, and what follows each. */
#include "engine/pokemon/battle/mechanics.h"

static int critical_stage(const struct use *use)
{
    const struct combatant *body = BODY(use->user);
    int stage = 0;
    if (use->effect->traits & TRAIT_KEEN)
        stage++;
    if (HAS(use->user, FOCUSED))
        stage += 2;
    if (body->ability == ABILITY_SUPER_LUCK)
        stage++;
    if (body->item == ITEM_SCOPE_LENS || body->item == ITEM_RAZOR_CLAW)
        stage++;
    if (body->item == ITEM_STICK && body->species == SPECIES_FARFETCHD)
        stage += 2;
    if (body->item == ITEM_LUCKY_PUNCH && body->species == SPECIES_CHANSEY)
        stage += 2;
    return stage;
}

bool battle_is_critical(const struct use *use)
{
    static const int one_in[] = {16, 8, 4, 3, 2};
    enum { HIGHEST_STAGE = 4 };
    if (draw(use->battle, one_in[min_int(critical_stage(use), HIGHEST_STAGE)]))
        return false;
    int ability = ability_against(use->target, use->user);
    if (ability == ABILITY_BATTLE_ARMOR || ability == ABILITY_SHELL_ARMOR)
        return false;
    return !side_of(use->battle, use->target)->effects[SIDE_LUCKY_CHANT];
}

int battle_take_attack(struct battle *battle, struct battler *target, int damage, bool *sashed)
{
    struct combatant *body = BODY(target);
    if (damage < body->hp)
        return battle_lose_hp(battle, target, damage, NULL);
    bool sash =
        !HAS(target, ENDURING) && body->item == ITEM_FOCUS_SASH && body->hp == max_hp(target);
    bool band = body->item == ITEM_FOCUS_BAND && by_chance(battle, 10);
    bool survives = HAS(target, ENDURING) || sash || band || *sashed;
    int lost = battle_lose_hp(battle, target, body->hp - survives, NULL);
    if (sash)
        battle_use_up_item(battle, target);
    if (band)
        shown_item(target);
    if (survives)
        SAY(battle, target, "@ hung on.");
    *sashed |= sash; /* In this generation it holds for all the hits of one move. */
    return lost;
}

void damage_substitute(struct battle *battle, struct battler *target, int damage)
{
    target->substitute = (int16_t)max_int(target->substitute - damage, 0);
    SAY(battle, target, "@'s substitute %s.", target->substitute ? "took the hit" : "broke");
}

/* The party members that join in, a bit each. */
static unsigned beaters(const struct use *use)
{
    unsigned able = 0;
    for (unsigned left = battle_party_of(use->battle, use->user->slot); left; left &= left - 1) {
        int place = lowest_bit(left);
        const struct combatant *body =
            &battle_member(use->battle, use->user->slot & 1, place)->body;
        if (body->hp && (!body->status || place == use->user->place))
            able |= 1U << place;
    }
    return able;
}

/* Base stats stand for the real ones, and nothing else counts. */
static int beat_up_damage(struct use *use, int hit)
{
    unsigned able = beaters(use);
    while (hit-- && (able & (able - 1)))
        able &= able - 1;
    const struct combatant *beater =
        &battle_member(use->battle, use->user->slot & 1, lowest_bit(able))->body;
    int attack = dex_species[beater->species].bases[STAT_ATK];
    int defence = dex_species[BODY(use->target)->species].bases[STAT_DEF];
    int level_factor = 2 * beater->level / 5 + 2;
    int damage = attack * dex_moves[MOVE_BEAT_UP].power * level_factor / defence / 50 + 2;
    if (use->critical)
        damage *= 2;
    if (HAS(use->user, HELPED))
        damage = damage * 3 / 2;
    return max_int(damage * (85 + draw(use->battle, ROLLS)) / 100, 1);
}

static int count_hits(struct use *use)
{
    static const int spread[] = {2, 2, 2, 3, 3, 3, 4, 5};
    const struct move *move = &dex_moves[use->move];
    if (use->move == MOVE_BEAT_UP)
        return count_bits(beaters(use));
    if (move->least_hits == move->most_hits || BODY(use->user)->ability == ABILITY_SKILL_LINK)
        return move->most_hits;
    return spread[draw(use->battle, 8)];
}

/* The berry for Normal moves needs no weakness, since nothing is weak to them. */
static bool is_softened_by_berry(const struct use *use)
{
    if (use->shielded || use->type == TYPE_NONE ||
        dex_items[BODY(use->target)->item].resists != use->type)
        return false;
    return use->quarters > NORMAL_QUARTERS || use->type == TYPE_NORMAL;
}

static int damage_of_hit(struct use *use, struct blow *blow, int hit)
{
    struct battler *target = use->target;
    int fixed = use->fixed ? use->fixed : blow_fixed_damage(blow);
    use->critical = fixed < 0 && battle_is_critical(use);
    if (fixed >= 0) {
        use->quarters = NORMAL_QUARTERS;
        return fixed;
    }
    if (use->critical)
        SAY(use->battle, NULL, "A critical hit!");
    if (use->move == MOVE_BEAT_UP)
        return beat_up_damage(use, hit);
    if (use->move == MOVE_TRIPLE_KICK)
        blow->power = 10 * (hit + 1);
    /* These two can change from one hit to the next. */
    blow->conditions &= ~(WHEN_CRITICAL | WHEN_SUBSTITUTE);
    if (use->critical)
        blow->conditions |= WHEN_CRITICAL;
    if (use->shielded)
        blow->conditions |= WHEN_SUBSTITUTE;
    int roll = use->move == MOVE_SPIT_UP ? ROLLS - 1 : draw(use->battle, ROLLS);
    int damage = blow_damage(blow, roll);
    if (!hit && use->quarters != NORMAL_QUARTERS)
        SAY(use->battle, NULL, "It is %s effective.",
            use->quarters > NORMAL_QUARTERS ? "super" : "not very");
    if (is_softened_by_berry(use))
        battle_use_up_item(use->battle, target);
    return damage;
}

/* For Counter, Bide and the like, and for the statistics of a match. */
static void note_hit(struct use *use)
{
    struct battler *user = use->user;
    struct battler *target = use->target;
    bool by_foe = are_foes(user, target);
    use->total += use->dealt;
    target->attacker = user->slot;
    target->taken = (int16_t)(by_foe ? use->dealt : 0);
    target->states &= ~(STATE_BIT(HIT_PHYSICALLY) | STATE_BIT(HIT_SPECIALLY));
    target->states |= STATE_BIT(HIT_PHYSICALLY) << dex_moves[use->move].category;
    if (HAS(target, BIDING))
        target->bided = (int16_t)min_int(target->bided + use->dealt, 9999);
    if (use->battle->tally && by_foe) {
        struct deeds *deeds = &use->battle->tally->of[user->slot & 1][user->place];
        deeds->damage += 1000 * use->dealt / max_hp(target);
        deeds->knockouts += !battler_stands(target);
    }
}

void battle_make_flinch(struct use *use)
{
    if (ability_against(use->target, use->user) != ABILITY_INNER_FOCUS)
        use->target->states |= STATE_BIT(FLINCHED);
}

/* Chatter confuses only in the voice of a real Chatot. */
static bool confuses(const struct use *use)
{
    if (use->move != MOVE_CHATTER)
        return use->effect->confuses;
    return BODY(use->user)->species == SPECIES_CHATOT && !HAS(use->user, TRANSFORMED);
}

static void apply_side_effect(struct use *use, bool is_exposed)
{
    static const int tri_attack[] = {STATUS_BURN, STATUS_PARALYSIS, STATUS_FREEZE};
    const struct move_effect *effect = use->effect;
    struct battle *battle = use->battle;
    int status = use->move == MOVE_TRI_ATTACK ? tri_attack[draw(battle, 3)] : effect->status;
    battle_change_stages(battle, use->user, effect->own_stages, use->user);
    if (!is_exposed)
        return;
    battle_change_stages(battle, use->target, effect->stages, use->user);
    if (status)
        battle_inflict_status(battle, use->target, status, use->user, true);
    if (confuses(use))
        battle_confuse(battle, use->target, use->user);
}

/* By the move's own chance, or else by a King's Rock or Razor Fang. */
static bool flinches(struct use *use, int grace)
{
    if (use->effect->flinch && by_chance(use->battle, grace * use->effect->flinch))
        return true;
    bool has_item = item_effects[BODY(use->user)->item].flinches;
    return has_item && (use->effect->traits & TRAIT_KINGS_ROCK) && by_chance(use->battle, 10);
}

static void side_effects(struct use *use)
{
    int grace = BODY(use->user)->ability == ABILITY_SERENE_GRACE ? 2 : 1;
    bool is_exposed =
        !use->shielded && ability_against(use->target, use->user) != ABILITY_SHIELD_DUST;
    if (use->effect->chance && by_chance(use->battle, grace * use->effect->chance))
        apply_side_effect(use, is_exposed);
    if (is_exposed && flinches(use, grace))
        battle_make_flinch(use);
}

static void take_revenge(struct use *use)
{
    struct battler *user = use->user;
    int index = move_index(user, user->last_move);
    if (HAS(use->target, DESTINY_BOND) && are_foes(user, use->target))
        battle_lose_hp(use->battle, user, max_hp(user), "Destiny Bond");
    if (HAS(use->target, GRUDGE) && index >= 0) {
        user->member.pp[index] = 0;
        SAY(use->battle, user, "The grudge took all PP from @'s move.");
    }
}

static void after_hit(struct use *use)
{
    const struct move_effect *effect = use->effect;
    struct battle *battle = use->battle;
    struct battler *user = use->user;
    struct battler *target = use->target;
    if (effect->traits & TRAIT_DRAINS)
        battle_drain_hp(battle, user, use->move == MOVE_DREAM_EATER ? NULL : target,
                        max_int(use->dealt / 2, 1));
    if (effect->recoil && use->dealt && BODY(user)->ability != ABILITY_ROCK_HEAD)
        battle_wear_down(battle, user, max_int(use->dealt / effect->recoil, 1), "recoil");
    /* Settled before the side effects, so that the move cannot thaw what it has just frozen. */
    bool thaws = BODY(target)->status == STATUS_FREEZE && use->type == TYPE_FIRE;
    side_effects(use);
    if (use->rule->apply)
        use->rule->apply(use);
    ability_on_hit(use);
    if (use->shielded)
        return;
    item_on_hit(use);
    if (!battler_stands(target)) {
        take_revenge(use);
        return;
    }
    if (thaws)
        battle_cure_status(battle, target);
    if (HAS(target, RAGING))
        battle_change_stage(battle, target, STAT_ATK, 1);
}

static bool may_hit_again(struct use *use, const struct blow *blow, bool was_asleep)
{
    if (!battler_stands(use->target) || !battler_stands(use->user))
        return false;
    if (!was_asleep && BODY(use->user)->status == STATUS_SLEEP) /* by Effect Spore */
        return false;
    if (use->move == MOVE_TRIPLE_KICK) /* Each kick can miss. */
        return by_chance(use->battle, battle_hit_chance(blow, use->user, use->target));
    return true;
}

void battle_strike(struct use *use, struct blow *blow)
{
    struct battle *battle = use->battle;
    struct battler *target = use->target;
    bool was_asleep = BODY(use->user)->status == STATUS_SLEEP;
    bool sashed = use->move == MOVE_FALSE_SWIPE; /* which spares it in the same way */
    for (int hit = 0, hits = count_hits(use);;) {
        use->shielded = target->substitute;
        int damage = damage_of_hit(use, blow, hit);
        if (use->shielded) {
            use->dealt = min_int(damage, target->substitute);
            damage_substitute(battle, target, damage);
        } else {
            use->dealt = battle_take_attack(battle, target, damage, &sashed);
            note_hit(use);
        }
        after_hit(use);
        if (++hit == hits || !may_hit_again(use, blow, was_asleep))
            return;
        react(battle, target);
    }
}
