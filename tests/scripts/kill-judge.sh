#!/bin/sh
# Kill the judge outright. End once its entry and its scratch folder have gone.
. tests/support/scratch.sh

mkdir tmp
take staged/hangs.sh
TMPDIR=$HERE/tmp "$judge" rank --timeout 900 --jobs 1 in &
await pid
kill -s KILL $!
while [ -n "$(ls tmp)" ] || ps -o stat= -p "$(cat pid)" | grep -q -v Z; do
    sleep 0.01
done
echo gone
