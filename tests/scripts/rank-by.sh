#!/bin/sh
# Print the order of three entries by bytes, by characters and by moves.
. tests/support/scratch.sh

printf abc >b
printf 'éé' >c
printf abcde >m
for column in bytes characters moves; do
    judge --tsv --rank-by "$column" m unscramble c 'unscramble && printf 11' \
        b 'unscramble && printf 1111' | cut -f 1 | xargs
done
