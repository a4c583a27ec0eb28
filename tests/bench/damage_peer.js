// @ts-check
// Prints how many 16-roll results @smogon/calc gives in a CPU second, on bench_pokemon's cases.
// Arguments: the species, then the moves, each list between commas.
'use strict';
const { calculate, Generations, Move, Pokemon } = require('@smogon/calc');

const gen = Generations.get(4);
const team = process.argv[2].split(',').map((name) => new Pokemon(gen, name, { item: 'Life Orb' }));
const moves = process.argv[3].split(',').map((name) => new Move(gen, name));

/** @param {number} rounds @returns {number} */
function rate(rounds) {
  const before = process.cpuUsage();
  for (let round = 0; round < rounds; round++)
    for (const attacker of team)
      for (const defender of team)
        for (const move of moves) calculate(gen, attacker, defender, move);
  const used = process.cpuUsage(before);
  return (rounds * team.length ** 2 * moves.length) / ((used.user + used.system) / 1e6);
}

rate(40); // so that the compiler has warmed up
console.log(Math.round(rate(120)));
