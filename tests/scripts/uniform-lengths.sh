#!/bin/sh
# Of 1,000 random grids: the unsolvable ones, the hundreds with an odd length, and
# twice the mean length.
. tests/support/scratch.sh

unscramble scramble --seed 5 --count 1000 | unscramble --batch | awk '
    { unsolvable += /-/; odd += length % 2; sum += length }
    END { print unsolvable, int((odd + 50) / 100), int(sum / 500) }'
