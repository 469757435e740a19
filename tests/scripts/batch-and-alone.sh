#!/bin/sh
# Count the grids, if each gets the same answer in a batch as it gets alone.
. tests/support/scratch.sh

head -n 40 "$top/tests/data/patterned.tsv" "$top/tests/data/random.tsv" | cut -s -f 1 >many
while read -r grid; do
    echo "$grid" | unscramble
    echo
done <many >alone
unscramble --batch many | cmp - alone && grep -c '' alone
