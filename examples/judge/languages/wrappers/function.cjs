// Call an entry that is a function: function.cjs SOURCE returns|prints [GRID]...
// Or only parse it: function.cjs SOURCE parses
'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');
const { alert, parseScript, runScript, shellOutput } = require('./script.cjs');

// The source may take any global name for itself, so these are kept from before.
const { Buffer, Promise, String, Symbol, console, process, setImmediate } = globalThis;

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

/**
 * @param {Found['code']} code
 * @param {string} grid
 * @param {string} mode
 */
function call(code, grid, mode) {
  Promise.resolve(code(grid)).then((moves) => {
    if (moves !== undefined && moves !== null && mode === 'returns') {
      process.stdout.write(textOf(moves));
    }
  });
}

/**
 * A call is over when it leaves node nothing to wait for. Golfers may end one with
 * an error.
 * @param {Found['code']} code
 * @param {string[]} paths
 * @param {string} mode
 */
function callLater(code, paths, mode) {
  process.on('uncaughtException', (error) => {
    console.error(error);
    process.exitCode = 1;
  });
  process.on('beforeExit', () => {
    if (paths.length > 0) {
      process.stdout.write('\0');
      fs.closeSync(0);
      fs.openSync(paths.shift(), 'r');
      setImmediate(() => call(code, readGrid(), mode));
    }
  });
}

function main() {
  const [filename, mode, ...laterGrids] = process.argv.slice(2);
  const grid = readGrid();
  const source = withFunctionNamed(fs.readFileSync(filename, 'utf8'));
  if (mode === 'parses') {
    parseScript(source, filename);
    return;
  }
  Object.assign(globalThis, { alert, ...shellOutput });
  const { name = 'no function', code } = runSource(source, filename) ?? {};
  fs.writeFileSync(path.join(path.dirname(filename), 'called'), name);
  if (code && laterGrids.length > 0) {
    callLater(code, laterGrids, mode);
  }
  if (code) {
    call(code, grid, mode);
  }
}

main();
