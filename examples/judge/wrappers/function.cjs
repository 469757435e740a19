// Call an entry that is a function: function.cjs SOURCE returns|prints
'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');
const { runScript } = require('./script.cjs');

// The source may take any global name for itself, so these are kept from before.
const { Promise, String, Symbol, process } = globalThis;

const GRID_BYTES = 90;

/** @typedef {{ name: string, code: (grid: string) => unknown }} Found */

/**
 * Stdin is left unread, for a source that is a program after all.
 * @returns {string}
 */
function readGrid() {
  const buffer = Buffer.alloc(GRID_BYTES);
  return buffer.toString('ascii', 0, fs.readSync(0, buffer, 0, GRID_BYTES, 0));
}

/**
 * @param {string} source
 * @returns {boolean}
 */
function compiles(source) {
  try {
    return Boolean(new vm.Script(source));
  } catch {
    return false;
  }
}

/**
 * `function(s){...}` is no statement, until it has a name.
 * @param {string} source
 * @returns {string}
 */
function withFunctionNamed(source) {
  if (compiles(source)) {
    return source;
  }
  const named = [...source.matchAll(/(?<=function) *\(/g)].map(
    ({ index }) => `${source.slice(0, index)} anonymous${source.slice(index)}`,
  );
  return named.find(compiles) ?? source;
}

/**
 * A script's value skips declarations, so it may be only a helper's. But only an
 * expression can go on with `,0`.
 * @param {string} source
 * @returns {boolean}
 */
function endsInExpression(source) {
  const unclosed = source.replace(/;(\s|;|\/\/.*(\n|$)|\/\*[^*]*\*\/)*$/, '');
  return [source, unclosed].some((text) => compiles(`${text}\n,0`));
}

/**
 * A name that `let` or `const` declares is no property of globalThis.
 * @param {string} name
 * @returns {unknown}
 */
function lookUp(name) {
  try {
    return vm.runInThisContext(name);
  } catch {
    return undefined;
  }
}

/**
 * Run the source, and find its last expression or else the last function that it
 * defines.
 * @param {string} source
 * @param {string} filename
 * @returns {Found | undefined}
 */
function runSource(source, filename) {
  const names = [...new Set(source.match(/[\p{IDS}$_][\p{IDC}$]*/gu))];
  const valueIsLast = endsInExpression(source);
  const value = runScript(source, filename);

  const isOwn = ({ code }) =>
    typeof code === 'function' && source.includes(code) && !/^class\b/.test(code);
  const endOf = ({ code }) => source.indexOf(code) + String(code).length;
  const defined = names
    .map((name) => ({ name, code: lookUp(name) }))
    .filter(isOwn)
    .sort((one, other) => endOf(one) - endOf(other));

  if (typeof value === 'function' && (valueIsLast || defined.length === 0)) {
    const named = defined.find(({ code }) => code === value);
    return named ?? { name: 'the last expression', code: value };
  }
  return defined.pop();
}

/**
 * Join an array or an iterator of strings. Show all else as it is.
 * @param {any} value
 * @returns {string}
 */
function textOf(value) {
  if (typeof value === 'object' && value[Symbol.iterator]) {
    const items = [...value];
    if (items.every((item) => typeof item === 'string')) {
      return items.join('');
    }
  }
  return String(value);
}

const [filename, mode] = process.argv.slice(2);
const grid = readGrid();
const source = withFunctionNamed(fs.readFileSync(filename, 'utf8'));
const { name = 'no function', code } = runSource(source, filename) ?? {};
fs.writeFileSync(path.join(path.dirname(filename), 'called'), name);
Promise.resolve(code?.(grid)).then((moves) => {
  if (moves !== undefined && moves !== null && mode === 'returns') {
    process.stdout.write(textOf(moves));
  }
});
