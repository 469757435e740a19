#!/bin/sh
# signal-judge.sh SIGNAL
#
# Print the judge's status, and whatever files or processes it has left.
. tests/support/scratch.sh

mkdir tmp
take staged/hangs.sh
TMPDIR=tmp env --default-signal "$judge" rank --jobs 1 in &
await pid
kill -s "$1" $!
wait $!
echo $?
ls tmp
ps -o stat= -p "$(cat pid)"
