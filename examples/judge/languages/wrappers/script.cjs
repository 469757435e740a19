// What function.cjs and shell.cjs share: running a source as a sloppy script in the
// global scope, as a browser or a JavaScript shell would, and what those print with.
'use strict';

const { createRequire } = require('module');
const path = require('path');
const vm = require('vm');

// The source may take any global name for itself, so these are kept from before.
const { String, process } = globalThis;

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

exports.shellOutput = { write, putstr: write, print, quit };

/** @param {unknown} [value] */
exports.alert = (value = '') => print(value);

/**
 * It throws if the source has a syntax error.
 * @param {string} source
 * @param {string} filename
 * @returns {vm.Script}
 */
exports.parseScript = (source, filename) => new vm.Script(source, { filename });

/**
 * The script gets the five names that node gives to a file, and no others.
 * @param {string} source
 * @param {string} filename
 * @returns {unknown} the value of its last expression
 */
exports.runScript = (source, filename) => {
  const module = { exports: {}, filename, require: createRequire(filename) };
  Object.assign(globalThis, {
    module,
    exports: module.exports,
    require: module.require,
    __filename: filename,
    __dirname: path.dirname(filename),
  });
  process.argv = [process.argv[0], filename];
  return vm.runInThisContext(source, { filename });
};
