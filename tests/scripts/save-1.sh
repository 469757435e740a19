#!/bin/sh
# Print stderr, if the sample of version 1 gives its table and keeps its files.
. tests/support/scratch.sh

cp -R "$top"/tests/data/saved-1/. .
cp -R kept was
CC='' rank --allow-all --save kept entries >out 2>err
head -n 6 printed.txt >table
head -n 6 out | diff - table && diff -r -x wrong.sh was kept && cat err
