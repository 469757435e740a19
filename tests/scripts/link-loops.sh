#!/bin/sh
# Rank folders that have links to themselves, to each other and to those above. Print
# who has a row, and then the links that are said to be missed.
. tests/support/scratch.sh

authors
echo unscramble >outside.sh
ln -s .. in/ann/up
ln -s ../.. in/ann/above
ln -s self in/self
ln -s ../ann in/bob/peer
ln -s ../bob in/ann/peer
rank --tsv -r in 2>err | tail -n +2 | cut -f 2 | sort
sed -n 's/^unscramble-judge: \(.*\): not judged: .*/\1/p' err | sort
