#!/bin/sh
# count-starts.sh ENTRY [OPTION]...
#
# Rank an entry of tests/entries/fitting on 60 grids. Print its verdict, and whether the
# judge started far fewer processes than that.
. tests/support/scratch.sh

take "fitting/$1"
shift
sed -n 19,27p grids >common
for _ in $(seq 20); do
    cat common
    sed '1s/^./0/' common
    head -n 9 grids
done >many
preload counts_starts
STARTS=$HERE/starts verdicts --grids many --timeout 60 --jobs 1 "$@" in | cut -f 3
if [ "$(wc -c <starts)" -lt 40 ]; then echo shared; else echo single; fi
