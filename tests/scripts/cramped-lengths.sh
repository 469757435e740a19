#!/bin/sh
# Of the grids that "$T/variant" has room for: whether there are over 100, and how many
# of its answers are longer than the shortest.
. tests/support/scratch.sh

unscramble scramble --seed 1 --count 400 --moves 14 | tr -d '\n' | fold -w 81 >many
while read -r grid; do
    if moves=$(echo "$grid" | "$T/variant" 2>err); then
        echo "$grid" >>answered
        echo "$moves"
    fi
done <many >answers
unscramble check --batch answered answers | awk '{ long += $2 != $3 } END { print (NR > 100), long }'
