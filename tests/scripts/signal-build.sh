#!/bin/sh
# Interrupt the judge in a build. Print its status, and whatever files it has left.
. tests/support/scratch.sh

mkdir tmp
take right/c/old.c
stand_in hangs-building slow-cc
CC=slow-cc TMPDIR=$HERE/tmp env --default-signal "$judge" rank in &
await made
kill -s INT $!
wait $!
echo $?
ls tmp
