#!/bin/sh
# node-globals.sh WAY
#
# Print the global names that an entry has in this way, but lacks under `node FILE`.
. tests/support/scratch.sh

echo 'for(const name of Object.getOwnPropertyNames(globalThis))console.log(name)' >in/a.js
{ node in/a.js && printf '%s\n' require module exports __filename __dirname; } | sort >usual
rank --way "$1" --save kept in >out 2>err
sort kept/in/a.js/stdout | comm -23 - usual | xargs
