// @ts-check
// Writes the tables that only battles need, from @pkmn/sim 0.10.11 and @pkmn/randoms 0.10.6; see
// NOTICE. Building does not need it. With those packages on NODE_PATH: node generate_battle.js
'use strict';
const fs = require('fs');
const path = require('path');
const { Dex, TeamValidator } = require('@pkmn/sim');
const { TeamGenerators } = require('@pkmn/randoms');
const { folder, symbol, write } = require('./tables.js');

const dex = Dex.forGen(4);

/** The names in a table that generate.js wrote. @param {string} file @returns {string[]} */
const namesIn = (file) =>
  [...fs.readFileSync(path.join(folder, file), 'utf8').matchAll(/"(.*)"/g)].map((match) => match[1]);

const moves = namesIn('moves.inc').map((name) => dex.moves.get(name));
const species = namesIn('species.inc').map((name) => dex.species.get(name));

/** @type {Record<string, string>} */
const AIMS = {
  normal: 'CHOSEN', any: 'CHOSEN', adjacentFoe: 'FOE', randomNormal: 'RANDOM_FOE', scripted: 'ATTACKER',
  allAdjacentFoes: 'BOTH_FOES', allAdjacent: 'ALL_OTHERS', adjacentAlly: 'PARTNER',
  adjacentAllyOrSelf: 'SELF_OR_PARTNER', self: 'SELF', allySide: 'SELF', allyTeam: 'SELF',
  foeSide: 'FOE_SIDE', all: 'FIELD',
};
/** @type {Record<string, string>} */
const STATUSES = { brn: 'BURN', par: 'PARALYSIS', psn: 'POISON', tox: 'TOXIC', slp: 'SLEEP', frz: 'FREEZE' };
const kingsRock = String(dex.items.get('kingsrock').onModifyMove);

/** @param {import('@pkmn/sim').Move} move @returns {string} */
function traits(move) {
  const { flags } = move;
  const all = {
    CONTACT: flags.contact, BLOCKED: flags.protect, BOUNCED: flags.reflectable, SNATCHED: flags.snatch,
    MIRRORED: flags.mirror, PASSES_SUBSTITUTE: flags.bypasssub, THAWS: flags.defrost,
    AIRBORNE: flags.gravity, HEALING: flags.heal, CHARGES: flags.charge, RECHARGES: flags.recharge,
    DRAINS: move.drain, KEEN: (move.critRatio ?? 1) > 1, KINGS_ROCK: kingsRock.includes(`'${move.id}'`),
    NO_METRONOME: !flags.metronome, NO_ASSIST: flags.noassist, NO_SLEEP_TALK: flags.nosleeptalk,
    NO_ME_FIRST: flags.failmefirst, NO_MIMIC: flags.failmimic, NO_ENCORE: flags.failencore,
  };
  return Object.entries(all).filter(([, set]) => set).map(([name]) => `TRAIT_${name}`).join(' | ') || '0';
}

/** @param {object | null | undefined} boosts @returns {string | undefined} */
const stages = (boosts) => !boosts ? undefined
  : `{${Object.entries(boosts).map(([stat, by]) => `[STAT_${symbol(stat)}] = ${by}`).join(', ')}}`;

write('effects.inc', 'move, aim, traits, and the fields of struct move_effect that it has', 'EFFECT', moves.map((move) => {
  const secondaries = move.secondaries ?? [];
  const flinch = secondaries.find((each) => each.volatileStatus === 'flinch');
  const extra = secondaries.find((each) => each !== flinch);
  const source = extra ?? move;
  const fields = {
    chance: extra?.chance ?? (move.self?.boosts && 100),
    flinch: flinch?.chance,
    recoil: move.recoil && Math.round(move.recoil[1] / move.recoil[0]),
    status: source.status && `STATUS_${STATUSES[source.status]}`,
    confuses: source.volatileStatus === 'confusion',
    stages: stages(source.boosts),
    own_stages: stages(extra?.self?.boosts ?? move.self?.boosts),
  };
  return [symbol(move.name), AIMS[move.target], traits(move),
    ...Object.entries(fields).filter(([, value]) => value).map(([name, value]) => `.${name} = ${value}`)];
}), __filename);

write('throws.inc', "item, Fling's power, Natural Gift's type and power", 'THROW', namesIn('items.inc').map((name) => {
  const { fling, naturalGift, isBerry } = dex.items.get(name);
  return [symbol(name), fling?.basePower ?? (isBerry ? 10 : 0), symbol(naturalGift?.type), naturalGift?.basePower ?? 0];
}), __filename);

const validator = new TeamValidator('gen4anythinggoes');
write('learnsets.inc', 'species, tier, then its moves by their numbers in the game: those that go with any other, 0, egg moves, 0, the rest', 'LEARNS', species.map((each) => {
  const learner = each.battleOnly ? dex.species.get(each.baseSpecies) : each;
  const tier = each.nfe || each.battleOnly || each.baseSpecies === 'Pichu' ? 'MINOR'
    : { AG: 'UBER', Uber: 'UBER', OU: 'OU', UUBL: 'UU', UU: 'UU' }[each.tier.replace(/[()]/g, '')] ?? 'NU';
  const known = moves.filter((move) => !validator.checkCanLearn(move, learner));
  const line = dex.species.getFullLearnset(learner.id);
  // What only a baby form learns can clash with the egg moves of the next.
  const grown = line.filter((stage) => stage.species.num === learner.num || stage.species.eggGroups[0] !== 'Undiscovered');
  /** @param {typeof line} stages @param {RegExp} source @returns {(move: import('@pkmn/sim').Move) => boolean} */
  const from = (stages, source) => (move) => stages.some((stage) => stage.learnset[move.id]?.some((/** @type {string} */ way) => source.test(way)));
  const free = each.name === 'Smeargle' ? known : known.filter(from(grown, /^4[LMRT]/));
  const egg = known.filter(from(line, /^4E/)).filter((move) => !free.includes(move));
  const rest = known.filter((move) => !free.includes(move) && !egg.includes(move));
  return [symbol(each.name), /Uber/.test(each.tier) ? 'UBER' : tier,
    [free, egg, rest].flatMap((list) => [...list.map((move) => move.num), 0]).join(',')];
}), __filename);

// How often each species has each move, item and ability in random battles.
/** @type {Map<string, Map<string, number>>} */
const counts = new Map(species.map((each) => [each.name, new Map()]));
const generator = TeamGenerators.getTeamGenerator('gen4randombattle', [1, 2, 3, 4]);
const SAMPLES = 200;
for (const id of Object.keys(generator.randomSets)) {
  const count = counts.get(dex.species.get(id).name);
  for (let i = 0; count && i < SAMPLES; i++) {
    const set = generator.randomSet(id, {}, i % 6 === 0);
    const parts = [`ABILITY(${symbol(set.ability)}`, `ITEM(${symbol(set.item)}`,
      ...set.moves.map((/** @type {string} */ move) => move.startsWith('hiddenpower')
        ? `HIDDEN(${symbol(move.slice('hiddenpower'.length))}` : `MOVE(${symbol(dex.moves.get(move).name)}`)];
    for (const part of parts) count.set(part, (count.get(part) ?? 0) + 1);
  }
}
write('usual.inc', 'species, then its abilities, items and moves, each with its percentage', 'USUAL',
  [...counts].filter(([, count]) => count.size).map(([name, count]) => [symbol(name),
    ...[...count].sort().map(([part, times]) => `${part}, ${Math.ceil(100 * times / SAMPLES)})`)]), __filename);
