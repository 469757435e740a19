#!/bin/sh
# shared.sh EXTENSION FOLDER...
#
# Rank those in these folders of tests/entries whose extension matches, on 27 grids.
# Print each verdict with how many have it.
# Only the last grid starts with 9. Some start with 0 and are unsolvable, and the rest
# start with 1. Also print any row that differs when every grid is run singly.
. tests/support/scratch.sh

extension=$1
shift
take "$@"
find in -type f | grep -v -E "[.]($extension)([.](header|footer))?$" | xargs -r rm
rm -f in/wrong/endless.py # it would only wait for its time-outs
sed -n 19,27p grids >common
sed '1s/^./0/' common >unsolvable
for _ in 1 2 3 4 5; do
    cat common common common common unsolvable
done | cat common - >many
head -n 9 grids >>many

rows() {
    verdicts --grids many --memory 300 --timeout 20 "$@" -r in >out
    cut -f 2-7 table | LC_ALL=C sort
    grep ' fails grid' err | cut -d : -f 1
}

rows --rank-by seconds >single
rows | diff single -
cut -f 3 out | sort | uniq -c | xargs
