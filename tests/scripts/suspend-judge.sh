#!/bin/sh
# Suspend a judge until another has timed out under the same limit. Print its
# status, and the runs that its entry had.
. tests/support/scratch.sh

take staged/waits.sh
head -n 9 grids >one
unscramble-judge rank --grids one --timeout 1 in >out &
await log
kill -STOP $!
unscramble-judge --grids one --timeout 1 one 'sleep 200' >other
kill -CONT $!
: >go
wait $!
echo $?
cat log
