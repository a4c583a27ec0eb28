// @ts-check
// Writes src/engine/pokemon/data from @pkmn/dex and @pkmn/data 0.10.11; see its NOTICE.
// Building does not need it. With those two packages on NODE_PATH: node generate.js
'use strict';
const { Dex } = require('@pkmn/dex');
const { Generations } = require('@pkmn/data');
const { symbol, write } = require('./tables.js');

const gen = new Generations(Dex).get(4);

// In the order in which the game applies a defender's types.
const TYPES = ['Normal', 'Fire', 'Water', 'Electric', 'Grass', 'Ice', 'Fighting', 'Poison', 'Ground',
  'Flying', 'Psychic', 'Bug', 'Rock', 'Ghost', 'Dragon', 'Dark', 'Steel'];

/**
 * @template {{num: number, name: string}} T
 * @param {Iterable<T>} entries @returns {T[]}
 */
const inOrder = (entries) => [...entries].sort((a, b) => a.num - b.num || (a.name < b.name ? -1 : 1));

/** @param {{name: string}} entry @returns {string[]} */
const named = (entry) => [symbol(entry.name), JSON.stringify(entry.name.replace('’', "'"))];

/** @param {import('@pkmn/data').Move} move @returns {string} */
function moveFlags(move) {
  const flags = {
    PUNCH: move.flags.punch,
    SOUND: move.flags.sound,
    RECOIL: move.recoil || move.hasCrashDamage,
    SPREAD: move.target === 'allAdjacent' || move.target === 'allAdjacentFoes',
    KNOCKOUT: move.ohko,
  };
  return Object.entries(flags).filter(([, set]) => set).map(([name]) => `FLAG_${name}`).join(' | ') || '0';
}

write('types.inc', 'name, then halves of damage dealt to each type in this order', 'TYPE', TYPES.map((name) =>
  [...named({ name }), ...TYPES.map((target) => 2 * gen.types.get(name).effectiveness[target])]));

const STATS = ['hp', 'atk', 'def', 'spa', 'spd', 'spe'];
const GRID = ['atk', 'def', 'spe', 'spa', 'spd'];
const NEUTRAL = ['Hardy', 'Docile', 'Serious', 'Bashful', 'Quirky'];
write('natures.inc', 'name, raised stat, lowered stat', 'NATURE', GRID.flatMap((plus, row) => GRID.map((minus) => {
  const nature = [...gen.natures].find((each) => each.plus === plus && each.minus === minus);
  return [JSON.stringify(nature ? nature.name : NEUTRAL[row]), symbol(plus), symbol(minus)];
})));

write('abilities.inc', 'name', 'ABILITY', inOrder(gen.abilities).map(named));

write('items.inc', 'name, the type it boosts, the type it weakens once', 'ITEM', inOrder(gen.items).map((item) => [
  ...named(item),
  symbol(/^Holder's (\w+)-type attacks have 1\.2x/.exec(item.shortDesc)?.[1]),
  symbol(/^Halves damage taken from a (?:supereffective )?(\w+)-type/.exec(item.shortDesc)?.[1])]));

write('moves.inc', 'name, type, category, power (0 if it varies), accuracy (0 never misses), PP, priority, least and most hits, flags',
  'MOVE', inOrder(gen.moves).filter((move) => !/^Hidden Power ./.test(move.name)).map((move) => {
    const hits = Array.isArray(move.multihit) ? move.multihit : [move.multihit || 1, move.multihit || 1];
    const priority = move.name === 'Endure' ? 3 : move.priority; // The package has 4, the game 3.
    return [...named(move), symbol(move.type), symbol(move.category), move.basePower,
      move.accuracy === true ? 0 : move.accuracy, move.pp, priority, ...hits, moveFlags(move)];
  }));

write('species.inc', 'name, number, two types, two abilities, weight in 0.1 kg, eighths female (-1 genderless), base stats',
  'SPECIES', inOrder(gen.species).map((species) => [
    ...named(species), species.num, symbol(species.types[0]), symbol(species.types[1]),
    symbol(species.abilities[0]), symbol(species.abilities[1]), species.weighthg,
    species.gender === 'N' ? -1 : 8 * species.genderRatio.F, ...STATS.map((stat) => species.baseStats[stat])]));
