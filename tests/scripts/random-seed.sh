#!/bin/sh
# Judge with a random seed. Print how many grids of that seed's suite the entry saw,
# and how often stderr names the seed. The random grids must be the last that it saw.
. tests/support/scratch.sh

unscramble-judge --seed random grids 'paste -s -d "" >>seen' >out 2>err
seed=$(sed -n 's/^The seed was \([0-9]*\);.*/\1/p' out)

drawn() {
    unscramble scramble --seed "$seed" "$@" | grep '^[0-9]' | paste -d '' - - - - - - - - -
}

drawn --count 8 >random
tail -n 8 seen | cmp - random
drawn --suite | grep -c -F -f seen
grep -c "using --seed $seed\$" err
