#!/bin/sh
# Of four entries, three lack their tool. Print the status, and who has a row.
. tests/support/scratch.sh

echo unscramble | tee in/a.sh in/b.c in/c.x >in/d.y
# shellcheck disable=SC2016 # "$1" is for the judge
CC=no-cc rank --tsv --language 'x=no-x "$1"' --build 'y=no-y "$1"' in >out
echo $?
cut -f 2 out
