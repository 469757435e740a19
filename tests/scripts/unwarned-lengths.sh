#!/bin/sh
# Of the grids that "$T/variant" gives no warning for: whether there are over 100,
# and how many of its answers are longer than the shortest.
. tests/support/scratch.sh

unscramble scramble --seed 1 --count 400 --moves 14 | tr -d '\n' | fold -w 81 >many
"$T/variant" --batch many >answers 2>warned
unscramble check --batch many answers | paste many - |
    grep -vF "$(grep -o '[0-9]*$' warned)" |
    awk '{ long += $3 != $4 } END { print (NR > 100), long }'
