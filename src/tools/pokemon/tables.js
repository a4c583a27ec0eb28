// @ts-check
// What the generators in this folder share.
'use strict';
const fs = require('fs');
const path = require('path');

/** Where the tables are kept. @type {string} */
exports.folder = path.join(__dirname, '../../engine/pokemon/data');

/** @param {string | undefined} name @returns {string} */
exports.symbol = (name) => !name || name === '???' ? 'NONE'
  : name.toUpperCase().replace(/['’.]/g, '').replace(/[^A-Z0-9]+/g, '_');

/**
 * @param {string} file @param {string} columns @param {string} macro @param {unknown[][]} rows
 * @param {string} script @returns {void}
 */
exports.write = (file, columns, macro, rows, script = 'generate.js') => {
  const lines = rows.map((row) => `${macro}(${row.join(', ')})\n`);
  fs.writeFileSync(path.join(exports.folder, file), `/* From ${path.basename(script)}: ${columns}. */\n${lines.join('')}`);
};
