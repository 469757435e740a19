#!/bin/sh
# Rank folders that have links to themselves, to each other and to those above.
. tests/support/scratch.sh

authors
echo unscramble >outside.sh
ln -s .. in/ann/up
ln -s ../.. in/ann/above
ln -s self in/self
ln -s ../ann in/bob/peer
ln -s ../bob in/ann/peer
verdicts -r in | cut -f 1
