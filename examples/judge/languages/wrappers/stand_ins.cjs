// Stand-ins for the parts of node that most entries use. This runs in a grid's own
// context, so all that it makes ends with that.
//
// Whatever else a script touches is a *doubt*, even if it catches the error. The judge
// then runs the grid in node itself.
'use strict';

const { Error, JSON, Object, Proxy, Reflect, String, SyntaxError, Uint8Array } = globalThis;

// Their callbacks could come after the grid was thought to be done.
const LATE_GLOBALS = ['Atomics', 'FinalizationRegistry', 'WebAssembly'];

// A script must have no more stack here than node would leave it.
const SPARE_FRAMES = 100;

const STOP = new Error('stop');

/** @type {Record<string, Function>} */
let host;

/** @type {'' | '0' | '1' | '?'} the reply, as soon as node would have ended */
let ending = '';

/** @returns {never} */
function doubt() {
  ending ||= '?';
  throw STOP;
}

/** @param {unknown} condition */
function insist(condition) {
  if (!condition) {
    doubt();
  }
}

/**
 * No error of the server's may reach the script, which could keep things on it.
 * @param {string} name
 * @param {...unknown} values
 * @returns {any}
 */
function ask(name, ...values) {
  insist(values.every((value) => Object(value) !== value));
  try {
    return Reflect.apply(host[name], undefined, values);
  } catch {
    return doubt();
  }
}

/**
 * @template {object} T
 * @param {T} known
 * @returns {T} the same, but that any other property is a doubt
 */
function standIn(known) {
  const check = (key) => insist(Reflect.getOwnPropertyDescriptor(known, key));
  return new Proxy(known, {
    get: (target, key) => check(key) ?? target[key],
    set: (target, key, value) => check(key) ?? Reflect.set(target, key, value),
    has: doubt,
    ownKeys: doubt,
    getPrototypeOf: doubt,
    getOwnPropertyDescriptor: doubt,
    defineProperty: doubt,
    deleteProperty: doubt,
  });
}

/**
 * @param {object} owner
 * @param {string[]} names
 */
function doubtEach(owner, names) {
  for (const name of names) {
    Object.defineProperty(owner, name, { get: doubt, set: doubt, configurable: true });
  }
}

// ==== Input ====

/**
 * @param {any} encoding
 * @returns {boolean} whether it leaves ASCII as it is
 */
function isPlain(encoding) {
  return /^(utf-?8|ascii|latin1|binary)$/i.test(encoding?.encoding ?? encoding);
}

class Buffer extends Uint8Array {
  toString(encoding = 'utf8', start = 0, end = this.length) {
    const codes = Uint8Array.from(this).slice(start, end);
    insist(isPlain(encoding) && start >= 0 && end >= 0 && codes.every((code) => code < 128));
    return String.fromCharCode(...codes);
  }
}

/**
 * @param {string} text
 * @param {unknown} [encoding]
 * @returns {string | Buffer}
 */
function decoded(text, encoding) {
  if (encoding === undefined) {
    return new Buffer([...text].map((character) => character.charCodeAt(0)));
  }
  insist(isPlain(encoding));
  return text;
}

function readFileSync(file, encoding) {
  if (file === 0 || file === '/dev/stdin') {
    return decoded(ask('readAll', file), encoding);
  }
  return (encoding === 'utf8' ? ask('textOf', file) : undefined) ?? doubt();
}

function readSync(fd, buffer, offset, size, position = null) {
  insist(fd === 0 && buffer instanceof Uint8Array && offset === 0 && size <= buffer.length);
  const bytes = decoded(ask('readSome', size, position));
  buffer.set(bytes);
  return bytes.length;
}

const listeners = { data: [], end: [] };
let stdinEncoding;

const stdin = standIn({
  on(event, listener) {
    insist((event === 'data' || event === 'end') && typeof listener === 'function');
    listeners[event].push(listener);
    return stdin;
  },
  setEncoding(encoding) {
    stdinEncoding = encoding ?? doubt();
    return stdin;
  },
});

// ==== Output ====

/**
 * @param {unknown} text
 * @param {...unknown} more
 * @returns {true}
 */
function write(text, ...more) {
  insist(typeof text === 'string' && more.length === 0);
  if (!ending) {
    ask('write', text);
  }
  return true;
}

// The judge has no use for the name of a function that passes.
function writeFileSync(file, ...values) {
  if (file === 1) {
    write(...values);
  } else {
    insist(/\/called$/.test(file));
  }
}

// ==== Modules ====

function Script(source) {
  if (!ask('compiles', source)) {
    throw new SyntaxError();
  }
  return standIn({});
}

function runInThisContext(source) {
  Script(source);
  try {
    return host.evaluate(source);
  } catch (error) {
    const isServers = Object(error) === error && !(error instanceof Object);
    throw isServers ? doubt() : error;
  }
}

// `require` gives modules, and those get `require` in their turn.
/* eslint-disable no-use-before-define */

const MODULES = {
  fs: standIn({ readFileSync, readSync, writeFileSync }),
  module: standIn({ createRequire: () => standInRequire }),
  path: standIn({
    dirname: (file) => ask('dirname', file),
    join: (...parts) => ask('join', ...parts),
  }),
  vm: standIn({ Script, runInThisContext }),
};

const mainModule = standIn({ exports: {} });

/** @type {string} */
let folder;

/**
 * @param {string} file
 * @param {{ exports: object }} module
 * @returns {object}
 */
function load(file, module) {
  ask('load', file).call(module.exports, module.exports, standInRequire, module, file, folder);
  return module.exports;
}

function find(name) {
  if (name === './script.cjs') {
    return load(`${folder}/script.cjs`, { exports: {} });
  }
  const bare = String(name).replace(/^node:/, '');
  return typeof name === 'string' && Object.hasOwn(MODULES, bare) ? MODULES[bare] : doubt();
}

const standInRequire = standIn(Object.assign((name) => find(name), { main: mainModule }));

/* eslint-enable no-use-before-define */

// ==== All together ====

/** @param {string[]} argv */
function addGlobals(argv) {
  const ignore = () => undefined;
  const exit = (status) => {
    insist(status === undefined || Number.isInteger(status));
    ending ||= status ? '1' : '0';
    throw STOP;
  };
  const globals = {
    global: globalThis,
    Buffer: standIn(Object.assign(() => doubt(), { alloc: (size) => new Buffer(size) })),
    console: standIn({
      log: (...values) => void write(`${ask('format', ...values)}\n`),
      error: ignore,
      warn: ignore,
    }),
    process: standIn({ argv, exit, stdin, stdout: standIn({ write }) }),
    setImmediate: doubt,
  };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
}

/**
 * Take a step of the script's, unless node would have ended by now.
 * @param {() => void} step
 * @param {number} frames
 */
function attempt(step, frames = SPARE_FRAMES) {
  try {
    if (frames > 0) {
      attempt(step, frames - 1);
    } else if (!ending) {
      step();
    }
  } catch {
    ending ||= '1';
  }
}

/**
 * @param {'data' | 'end'} event
 * @param {...unknown} values
 */
function emit(event, ...values) {
  for (const listener of [...listeners[event]]) {
    Reflect.apply(listener, stdin, values);
  }
}

function sendData() {
  const text = listeners.data.length > 0 ? ask('readAll', 0) : '';
  if (text) {
    emit('data', decoded(text, stdinEncoding));
  }
}

/**
 * @param {Record<string, Function>} server
 * @returns {Record<string, () => unknown>} what the server may do with the run
 */
exports.furnish = (server) => {
  host = server;
  const { argv, globals, bufferMethods } = JSON.parse(ask('facts'));
  const file = argv[1];
  folder = ask('dirname', file);
  doubtEach(globalThis, [...globals, ...LATE_GLOBALS]);
  doubtEach(Buffer.prototype, bufferMethods.filter((name) => !Object.hasOwn(Buffer.prototype, name)));
  addGlobals(argv);
  return {
    start: () => attempt(() => load(file, mainModule)),
    sendData: () => attempt(sendData),
    sendEnd: () => attempt(() => listeners.data.length > 0 && emit('end')),
    giveUp: () => (ending ||= '?'),
    fail: () => (ending ||= '1'),
    reply: () => ending || '0',
  };
};
