// Run an entry with what the shells of SpiderMonkey and V8 offer for input and
// output: shell.cjs SOURCE
// Or only parse it: shell.cjs SOURCE parses
'use strict';

const fs = require('fs');
const { parseScript, runScript } = require('./script.cjs');

// The source may take any global name for itself, so these are kept from before.
const { String, process } = globalThis;

/** @type {string[] | undefined} */
let lines;

/** @returns {string | null} */
function readline() {
  lines ??= fs.readFileSync(0, 'utf8').match(/.+/g) ?? [];
  return lines.shift() ?? null;
}

/** @param {...unknown} values */
function write(...values) {
  process.stdout.write(values.map(String).join(' '));
}

/** @param {...unknown} values */
function print(...values) {
  write(`${values.map(String).join(' ')}\n`);
}

/** @param {number} [status] */
function quit(status) {
  process.exit(status);
}

const [filename, mode] = process.argv.slice(2);
const source = fs.readFileSync(filename, 'utf8');
if (mode === 'parses') {
  parseScript(source, filename);
} else {
  Object.assign(globalThis, { readline, write, putstr: write, print, quit });
  runScript(source, filename);
}
