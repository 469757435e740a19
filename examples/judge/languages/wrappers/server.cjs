// Start once, and run a script for each grid: server.cjs SCRIPT [ARGUMENT]...
//
// Each grid has a new context. All of node's own objects would outlive that, so the
// script gets none of them, but stand-ins that are made in the context.
'use strict';

const fs = require('fs');
const path = require('path');
const util = require('util');
const vm = require('vm');

const { setImmediate } = globalThis;

const ORDERS = 3;
const REPLIES = 4;
const MODULE_NAMES = ['exports', 'require', 'module', '__filename', '__dirname'];

const argv = [process.argv[0], ...process.argv.slice(2)];

/** @type {Map<string, string>} the text of each file that a run is given, by its path */
const files = new Map(
  fs
    .readdirSync(__dirname)
    .map((name) => path.join(path.dirname(argv[1]), name))
    .map((file) => [file, fs.readFileSync(file, 'utf8')]),
);

/** @type {Map<string, vm.Script | undefined>} */
const scripts = new Map();

/**
 * @param {string} source
 * @returns {vm.Script | undefined} nothing if it has a syntax error
 */
function compile(source) {
  if (!scripts.has(source)) {
    try {
      scripts.set(source, new vm.Script(source));
    } catch {
      scripts.set(source, undefined);
    }
  }
  return scripts.get(source);
}

/**
 * The older kind of context makes every global variable many times slower.
 * @returns {object}
 */
function newContext() {
  return vm.createContext(vm.constants?.DONT_CONTEXTIFY);
}

/** @returns {string[]} the globals that node adds to those of the language */
function nodesGlobals() {
  const plain = newContext();
  return Object.getOwnPropertyNames(globalThis).filter((name) => !(name in plain));
}

const FACTS = JSON.stringify({
  argv,
  globals: nodesGlobals(),
  bufferMethods: Object.getOwnPropertyNames(Buffer.prototype),
});

/**
 * What the stand-ins call. Only primitives and the context's own values may pass.
 * @param {object} context
 * @returns {Record<string, Function>}
 */
function hostFor(context) {
  return {
    facts: () => FACTS,
    format: util.format,
    dirname: path.dirname,
    join: path.join,
    write: (text) => fs.writeFileSync(1, text),
    readAll: (file) => fs.readFileSync(file, 'latin1'),
    readSome(size, position) {
      const buffer = Buffer.alloc(size);
      return buffer.toString('latin1', 0, fs.readSync(0, buffer, 0, size, position));
    },
    textOf: (file) => files.get(file),
    compiles: (source) => compile(source) !== undefined,
    evaluate: (source) => compile(source).runInContext(context, { displayErrors: false }),
    load: (file) => vm.compileFunction(files.get(file), MODULE_NAMES, { parsingContext: context }),
  };
}

const STAND_INS = new vm.Script(
  `(function (exports) {${fs.readFileSync(path.join(__dirname, 'stand_ins.cjs'), 'utf8')}
  return exports; })({})`,
);

/** @returns {Promise<void>} when the script's promises have done all that they can */
function settle() {
  return new Promise((resolve) => {
    setImmediate(resolve);
  });
}

/** @returns {Promise<string>} the reply */
async function serveOne() {
  const context = newContext();
  const run = STAND_INS.runInContext(context).furnish(hostFor(context));
  const onRejection = (reason) => (reason instanceof Error ? run.giveUp() : run.fail());
  process.on('unhandledRejection', onRejection);
  for (const step of [run.start, run.sendData, run.sendEnd]) {
    step();
    await settle();
  }
  process.off('unhandledRejection', onRejection);
  return run.reply();
}

async function main() {
  const hasModules = ([file, text]) => file.endsWith('.mjs') || /\bimport\b/.test(text);
  const entries = [...files].filter(([file]) => path.basename(file).startsWith('entry'));
  if (!vm.constants?.DONT_CONTEXTIFY || entries.some(hasModules)) {
    return;
  }
  fs.writeSync(REPLIES, '0');
  while (fs.readSync(ORDERS, Buffer.alloc(1)) > 0) {
    fs.writeSync(REPLIES, await serveOne());
  }
}

main();
