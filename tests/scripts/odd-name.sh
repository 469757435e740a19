#!/bin/sh
# Fail an entry whose name is on stdin, and print all that the judge says. Succeed if
# the repeat command gives the same failure, and nothing in the name has been run.
. tests/support/scratch.sh

name=$(cat)
echo 'unscramble || echo' >"./$name"
rank --tsv --strict "$name" >out 2>err
cat out err
repeat >repeated
tail -n 9 grids >last
grep -q format repeated && tail -n 9 repeated | cmp - last && [ ! -e hit ]
