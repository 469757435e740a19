#!/bin/sh
# Rank twice with no --seed. Print how many different seeds were named, and how many
# grids of the last one's suite the entry saw. Its random grids must have come last.
. tests/support/scratch.sh

# shellcheck disable=SC2016 # that is for the entry
echo 'tee grid | unscramble; paste -s -d "" grid >>"$HERE/seen"' >in/a.sh
echo false >b.sh
{ "$judge" rank --count 8 b.sh; "$judge" rank --count 8 --jobs 1 in; } |
    sed -n 's/^Judged on .* from seed \([0-9]*\),.*/\1/p' >seeds
sort -u seeds | grep -c ''

drawn() {
    unscramble scramble --seed "$(tail -n 1 seeds)" "$@" | grep '^[0-9]' |
        paste -d '' - - - - - - - - -
}

drawn --count 8 >random
tail -n 8 seen | cmp - random
drawn --suite | grep -c -F -f seen
