#!/bin/sh
# first-call.sh NAME
#
# Rank the source on stdin with interpreters that only say how they were called.
. tests/support/scratch.sh

cat >"in/$1"
stand_in not-installed python
for tool in python3 python2 perl awk bash golf; do
    stand_in shows-call "$tool"
done
verdicts in
cat err >&2
