// Run an entry with what another host offers for input and output:
//
//     shell.cjs SOURCE shell    as the shells of SpiderMonkey and V8
//     shell.cjs SOURCE rows     as a browser, where prompt() gives a row
//     shell.cjs SOURCE grid     the same, but it gives the whole grid
//     shell.cjs SOURCE parses   only parse it
'use strict';

const fs = require('fs');
const { alert, parseScript, runScript, shellOutput } = require('./script.cjs');

/**
 * @param {RegExp} pattern for one piece of stdin
 * @returns {() => string | null} gives each piece in turn
 */
function readerOf(pattern) {
  let pieces;
  return () => {
    pieces ??= fs.readFileSync(0, 'utf8').match(pattern) ?? [];
    return pieces.shift() ?? null;
  };
}

const HOSTS = {
  shell: { readline: readerOf(/.+/g), ...shellOutput },
  rows: { prompt: readerOf(/.+/g), alert },
  grid: { prompt: readerOf(/.+/gs), alert },
};

const [filename, mode] = process.argv.slice(2);
const source = fs.readFileSync(filename, 'utf8');
if (mode === 'parses') {
  parseScript(source, filename);
} else {
  Object.assign(globalThis, HOSTS[mode]);
  runScript(source, filename);
}
