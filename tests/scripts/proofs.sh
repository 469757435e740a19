#!/bin/sh
# Count the unsolvable grids whose proof names their own test, and no other.
. tests/support/scratch.sh

while read -r grid kind; do
    echo "$grid" | unscramble explain >proof
    [ "$? $(grep -oE 'orbit|middle|parity' proof)" = "1 $kind" ] && echo "$grid"
done <"$top/tests/data/unsolvable.tsv" | grep -c ''
