/* One use of a move: its targets, its cost, and whether it reaches them. */
#include "engine/pokemon/battle/mechanics.h"

/* Follow Me, then Lightning Rod and Storm Drain. */
static int redirected(struct use *use, int target)
{
    struct battle *battle = use->battle;
    int slot = use->user->slot;
    int lure = battle->sides[~slot & 1].lure - 1;
    int ability = use->type == TYPE_ELECTRIC ? ABILITY_LIGHTNING_ROD : ABILITY_STORM_DRAIN;
    unsigned rods = 0;
    uint8_t order[SLOTS];
    if (use->conditions & WHEN_DOUBLED) /* Pursuit has its prey. */
        return target;
    if (lure >= 0 && (standing_slots(battle) >> lure & 1))
        return lure;
    if (use->type != TYPE_ELECTRIC && use->type != TYPE_WATER)
        return target;
    FOR_EACH_BATTLER (other, battle, standing_slots(battle) & ~(1U << slot))
        rods |= (unsigned)(ability_against(other, use->user) == ability) << other->slot;
    if (!battle_by_speed(battle, rods, order) || order[0] == target)
        return target;
    battle_show_ability(battle, &battle->battlers[order[0]]);
    return order[0];
}

static unsigned targets_of(struct use *use, int kind, int aim)
{
    struct battle *battle = use->battle;
    int slot = use->user->slot;
    unsigned standing = standing_slots(battle);
    unsigned foes = standing_foes(battle, slot);
    if (kind >= AIM_SELF)
        return 1U << slot;
    if (kind == AIM_SELF_OR_PARTNER)
        return aim == (slot ^ 2) && (standing >> aim & 1) ? 1U << aim : 1U << slot;
    if (kind == AIM_PARTNER)
        return standing & 1U << (slot ^ 2);
    if (kind == AIM_ALL_OTHERS)
        return standing & ~(1U << slot);
    if (kind == AIM_BOTH_FOES || battle->slots == SIDES || !foes)
        return foes;
    aim = kind == AIM_ATTACKER ? use->user->attacker : kind == AIM_RANDOM_FOE ? slot : aim;
    if (aim == (slot ^ 2) && !(standing >> aim & 1))
        return 0;
    if (aim == slot || !(standing >> aim & 1))
        aim = draw_bit(battle, foes);
    return 1U << redirected(use, aim);
}

static void pay(struct use *use, int index, int kind, unsigned targets)
{
    struct battle *battle = use->battle;
    int slot = use->user->slot;
    uint8_t *pp = &use->user->member.pp[index];
    int cost = 1;
    targets = kind == AIM_FIELD      ? standing_slots(battle)
              : kind == AIM_FOE_SIDE ? standing_foes(battle, slot)
                                     : targets;
    FOR_EACH_BATTLER (other, battle, targets & ~(1U << slot))
        cost += BODY(other)->ability == ABILITY_PRESSURE;
    *pp = (uint8_t)max_int(*pp - cost, 0);
}

/* The first turn of a move that takes two. False if it goes ahead now. */
static bool charges(struct use *use, int aim)
{
    struct battle *battle = use->battle;
    struct battler *user = use->user;
    if (HAS(user, CHARGING)) {
        battle_interrupt(user);
        return false;
    }
    if (use->move == MOVE_SOLAR_BEAM && battle_weather(battle) == WEATHER_SUN)
        return false;
    if (use->move == MOVE_SKULL_BASH)
        battle_change_stage(battle, user, STAT_DEF, 1);
    if (BODY(user)->item == ITEM_POWER_HERB) {
        battle_use_up_item(battle, user);
        return false;
    }
    int state = use->rule->argument ? use->rule->argument : STATE_CHARGING;
    user->states |= STATE_BIT(CHARGING) | (uint64_t)1 << state;
    user->locked_move = (int16_t)use->move;
    user->aim = (uint8_t)aim;
    SAY(battle, user, "@ %s.", state_phrase(state));
    return true;
}

/* What a move does to a Pokémon that is out of sight: 0 misses, 1 hits, 2 hits twice as hard. */
static int reach_into_hiding(const struct battler *target, int move)
{
    if (HAS(target, IN_AIR))
        return move == MOVE_GUST || move == MOVE_TWISTER
                   ? 2
                   : move == MOVE_THUNDER || move == MOVE_SKY_UPPERCUT;
    if (HAS(target, UNDERGROUND))
        return 2 * (move == MOVE_EARTHQUAKE || move == MOVE_MAGNITUDE);
    return 2 * (HAS(target, UNDERWATER) && (move == MOVE_SURF || move == MOVE_WHIRLPOOL));
}

static bool cannot_escape(const struct battler *user, const struct battler *target)
{
    return (HAS(target, LOCKED_ON) && target->sources[STATE_LOCKED_ON] == user->slot) ||
           BODY(user)->ability == ABILITY_NO_GUARD || BODY(target)->ability == ABILITY_NO_GUARD;
}

static int doubles_conditions(const struct battle *battle, const struct battler *user, int move,
                              const struct battler *target)
{
    unsigned standing = standing_slots(battle);
    int ability = BODY(user)->ability;
    int partner = BODY(&battle->battlers[user->slot ^ 2])->ability;
    bool defenders = standing >> (target->slot ^ 2) & 1;
    bool spread = move_effects[move].aim == AIM_ALL_OTHERS
                      ? count_bits(standing & ~(1U << user->slot)) > 1
                      : move_effects[move].aim == AIM_BOTH_FOES && defenders;
    bool paired = (ability == ABILITY_PLUS && partner == ABILITY_MINUS) ||
                  (ability == ABILITY_MINUS && partner == ABILITY_PLUS);
    bool gifted = ability_against(&battle->battlers[target->slot ^ 2], user) == ABILITY_FLOWER_GIFT;
    return (defenders ? WHEN_DOUBLES : 0) | (spread ? WHEN_SPREAD : 0) |
           (paired ? WHEN_PLUS_MINUS : 0) | (gifted ? WHEN_DEFENDER_GIFT : 0) |
           (partner == ABILITY_FLOWER_GIFT ? WHEN_ATTACKER_GIFT : 0);
}

#define TELLING_STATES                                                                             \
    (STATE_BIT(HELPED) | STATE_BIT(FLASH_FIRE) | STATE_BIT(CHARGED) | STATE_BIT(MICLE) |           \
     STATE_BIT(MUD_SPORT) | STATE_BIT(WATER_SPORT) | STATE_BIT(ROOTED) | STATE_BIT(FLOATING) |     \
     STATE_BIT(IDENTIFIED) | STATE_BIT(MIRACLE_EYE) | STATE_BIT(CONFUSED) | STATE_BIT(MINIMIZED) | \
     HIDDEN_STATES)

static int state_conditions(const struct battle *battle, const struct battler *user, int move,
                            const struct battler *target)
{
    uint64_t anyone = all_states(battle);
    bool doubled =
        reach_into_hiding(target, move) == 2 || (move == MOVE_STOMP && HAS(target, MINIMIZED));
    return HAS(user, HELPED) * WHEN_HELPING_HAND | HAS(user, FLASH_FIRE) * WHEN_FLASH_FIRE |
           HAS(user, CHARGED) * WHEN_CHARGED | HAS(user, MICLE) * WHEN_MICLE |
           (anyone & STATE_BIT(MUD_SPORT) ? WHEN_MUD_SPORT : 0) |
           (anyone & STATE_BIT(WATER_SPORT) ? WHEN_WATER_SPORT : 0) |
           HAS(target, ROOTED) * WHEN_GROUNDED | HAS(target, FLOATING) * WHEN_FLOATING |
           HAS(target, IDENTIFIED) * WHEN_IDENTIFIED | HAS(target, MIRACLE_EYE) * WHEN_MIRACLE_EYE |
           HAS(target, CONFUSED) * WHEN_CONFUSED | doubled * WHEN_DOUBLED;
}

struct blow battle_blow(const struct battle *battle, const struct battler *user, int move,
                        const struct battler *target)
{
    const uint8_t *effects = battle->sides[target->slot & 1].effects;
    enum weather weather = battle_weather(battle);
    int conditions = (effects[SIDE_REFLECT] != 0) * WHEN_REFLECT |
                     (effects[SIDE_LIGHT_SCREEN] != 0) * WHEN_LIGHT_SCREEN |
                     slow_start_is_over(battle, user) * WHEN_STARTED |
                     (target->substitute != 0) * WHEN_SUBSTITUTE |
                     (battle->gravity != 0) * (WHEN_GRAVITY | WHEN_GROUNDED) |
                     (battle->rules.edition != EDITION_PLATINUM) * WHEN_DIAMOND_PEARL;
    if (all_states(battle) & TELLING_STATES)
        conditions |= state_conditions(battle, user, move, target);
    if (battle->slots == SLOTS)
        conditions |= doubles_conditions(battle, user, move, target);
    int power = move != MOVE_GYRO_BALL
                    ? 0
                    : gyro_ball_power(battle_speed(battle, user), battle_speed(battle, target));
    return (struct blow){
        BODY(user), BODY(target), move,  combatant_move_type(BODY(user), move, weather),
        weather,    conditions,   power, user->repeats};
}

struct blow blow_of_use(const struct use *use)
{
    struct blow blow = battle_blow(use->battle, use->user, use->move, use->target);
    blow.type = use->type;
    blow.power = use->power ? use->power : blow.power;
    blow.conditions |= use->conditions | !HAS(use->target, WAITING) * WHEN_MOVING_LAST;
    return blow;
}

int battle_hit_chance(const struct blow *blow, const struct battler *user,
                      const struct battler *target)
{
    int stage = 0;
    if ((target->states & (HIDDEN_STATES | STATE_BIT(LOCKED_ON))) && cannot_escape(user, target))
        return 100;
    if ((target->states & HIDDEN_STATES) && !reach_into_hiding(target, blow->move))
        return 0;
    if (BODY(user)->stages[STAT_ACCURACY] && ability_against(target, user) != ABILITY_UNAWARE)
        stage = combatant_stage(BODY(user), STAT_ACCURACY);
    if (BODY(target)->stages[STAT_EVASION] && BODY(user)->ability != ABILITY_UNAWARE) {
        int evasion = combatant_stage(BODY(target), STAT_EVASION);
        stage -=
            HAS(target, IDENTIFIED) || HAS(target, MIRACLE_EYE) ? min_int(evasion, 0) : evasion;
    }
    return blow_hit_chance(blow, clamp_int(stage, -MAX_STAGE, MAX_STAGE));
}

/* In Diamond and Pearl, a sure Thunder or Blizzard that would have missed gets through. */
static bool slips_past_protect(struct use *use, struct blow blow)
{
    bool sure = (use->move == MOVE_THUNDER && blow.weather == WEATHER_RAIN) ||
                (use->move == MOVE_BLIZZARD && blow.weather == WEATHER_HAIL);
    blow.weather = WEATHER_NONE;
    return sure && (blow.conditions & WHEN_DIAMOND_PEARL) &&
           !by_chance(use->battle, battle_hit_chance(&blow, use->user, use->target));
}

/* Types and abilities stop most status moves only through the status that they give. */
static int quarters_of(const struct use *use, const struct blow *blow)
{
    bool typed = dex_moves[use->move].category != CATEGORY_STATUS ||
                 use->move == MOVE_THUNDER_WAVE || use->move == MOVE_WILL_O_WISP ||
                 (dex_moves[use->move].flags & FLAG_SOUND);
    int quarters = typed ? blow_quarters(blow) : 4;
    if (dex_moves[use->move].category != CATEGORY_STATUS)
        return quarters;
    if (quarters < 0 && BODY(use->target)->ability == ABILITY_WONDER_GUARD)
        quarters = combatant_weakness(BODY(use->target), use->type);
    return quarters || use->move == MOVE_THUNDER_WAVE ? quarters : 4;
}

bool battle_use_reaches(struct use *use, const struct blow *blow)
{
    struct battle *battle = use->battle;
    struct battler *target = use->target;
    bool chasing = use->move == MOVE_PURSUIT && (use->conditions & WHEN_DOUBLED);
    use->quarters = 4;
    if (HAS(target, PROTECTED) && (use->effect->traits & TRAIT_BLOCKED) &&
        !slips_past_protect(use, *blow)) {
        SAY(battle, target, "@ protected itself.");
        return false;
    }
    if (use->effect->traits & TRAIT_MIRRORED)
        target->mirror_move = (int16_t)use->move;
    use->quarters = quarters_of(use, blow);
    if (use->quarters && !chasing && use->effect->aim != AIM_PARTNER &&
        !by_chance(battle, battle_hit_chance(blow, use->user, target))) {
        SAY(battle, target, "It missed @.");
        return false;
    }
    if (use->move == MOVE_BRICK_BREAK)
        use->rule->apply(use);
    if (use->quarters < 0)
        ability_absorb(use);
    else if (!use->quarters)
        SAY(battle, target, "It does not affect @.");
    return use->quarters > 0;
}

static bool apply_status_move(struct use *use)
{
    const struct move_effect *effect = use->effect;
    struct battle *battle = use->battle;
    struct battler *target = use->target;
    bool shielded = target->substitute && target != use->user;
    if ((shielded && !(effect->traits & TRAIT_PASSES_SUBSTITUTE)) ||
        (use->rule->apply && !use->rule->apply(use)))
        return false;
    bool worked = use->rule->apply;
    worked |= !shielded && battle_change_stages(battle, target, effect->stages, use->user);
    worked |=
        effect->status && battle_inflict_status(battle, target, effect->status, use->user, true);
    return (effect->confuses && battle_confuse(battle, target, use->user)) || worked;
}

static void use_on_target(struct use *use)
{
    struct battler *target = use->target;
    if (target != use->user) {
        if (HAS(target, MAGIC_COAT) && (use->effect->traits & TRAIT_BOUNCED)) {
            target->states &= ~STATE_BIT(MAGIC_COAT);
            SAY(use->battle, target, "@ bounced it back.");
            battle_perform_move(use->battle, target, use->move, use->user->slot, -1, 0);
            return;
        }
        struct blow blow = blow_of_use(use);
        if (!battle_use_reaches(use, &blow))
            return;
        target->hit_by_type = (uint8_t)use->type;
        if (dex_moves[use->move].category != CATEGORY_STATUS) {
            use->landed = true;
            battle_strike(use, &blow);
            return;
        }
    }
    if (apply_status_move(use))
        use->landed = true;
    else
        SAY(use->battle, NULL, "It failed.");
}

static bool is_snatched(struct use *use)
{
    struct battle *battle = use->battle;
    for (int i = 0; i < battle->ordered; i++) {
        struct battler *thief = &battle->battlers[battle->order[i]];
        if (HAS(thief, SNATCHING) && thief != use->user) {
            thief->states &= ~STATE_BIT(SNATCHING);
            SAY(battle, thief, "@ snatched it.");
            battle_perform_move(battle, thief, use->move, use->user->slot, -1, 0);
            return true;
        }
    }
    return false;
}

static void after_attack(struct use *use)
{
    struct battler *user = use->user;
    int item = BODY(user)->item;
    if (use->effect->traits & TRAIT_RECHARGES)
        user->states |= STATE_BIT(RECHARGING);
    if (!use->total || !battler_stands(user))
        return;
    if ((item == ITEM_LIFE_ORB &&
         battle_wear_down(use->battle, user, hp_part(user, 10), "Life Orb")) ||
        (item == ITEM_SHELL_BELL &&
         battle_gain_hp(use->battle, user, max_int(use->total / 8, 1), "Shell Bell")))
        shown_item(user);
    user->member.seen |= BODY(user)->ability == ABILITY_MAGIC_GUARD ? 0 : SEEN_NO_LIFE_ORB;
}

void battle_perform_move(struct battle *battle, struct battler *user, int move, int aim, int pays,
                         int conditions)
{
    static const struct move_rule plain = {0};
    struct use use = {battle,
                      user,
                      NULL,
                      &move_effects[move],
                      move_rules[move] ? move_rules[move] : &plain,
                      move,
                      combatant_move_type(BODY(user), move, battle_weather(battle)),
                      .conditions = conditions};
    int kind = aim_of(user, move);
    unsigned targets = targets_of(&use, kind, aim);
    /* Once under way, these go on even if they do not land, unless the target's type is immune. */
    bool persists = user->states & (STATE_BIT(RAMPAGING) | STATE_BIT(UPROAR));
    uint8_t order[SLOTS];
    if (pays >= 0)
        pay(&use, pays, kind, targets);
    SAY(battle, user, "@ used %s.", dex_moves[move].name);
    if (((use.effect->traits & TRAIT_CHARGES) && charges(&use, aim)) ||
        ((all_states(battle) & STATE_BIT(SNATCHING)) && (use.effect->traits & TRAIT_SNATCHED) &&
         is_snatched(&use)))
        return;
    use.target = targets ? &battle->battlers[lowest_bit(targets)] : NULL;
    if (!targets || (use.rule->begin && !use.rule->begin(&use))) {
        SAY(battle, NULL, "%s.", targets ? "It failed" : "There was no target");
        if (!persists)
            battle_interrupt(user);
        return;
    }
    if (use.done)
        return;
    if (targets & (targets - 1)) {
        for (int i = 0, count = battle_by_speed(battle, targets, order); i < count; i++) {
            use.target = &battle->battlers[order[i]];
            use_on_target(&use);
        }
    } else {
        use_on_target(&use);
    }
    if (!use.landed && user->locked_move != NO_MOVE && !(persists && use.quarters))
        battle_interrupt(user);
    if (use.rule->finish)
        use.rule->finish(&use);
    if (use.landed)
        after_attack(&use);
    if (kind < AIM_SELF)
        user->states &= ~STATE_BIT(MICLE);
}
