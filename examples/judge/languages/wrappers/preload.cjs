// Loaded before every JavaScript entry, in every way.
//
// Node writes to a full pipe in the background, and drops what is left at
// process.exit() or an uncaught error. On a terminal it waits, and loses nothing.
// This makes it wait here too.
'use strict';

for (const stream of [process.stdout, process.stderr]) {
  if (stream._handle) {
    stream._handle.setBlocking(true);
  }
}
