#!/bin/sh
# suspend-judge.sh SIGNAL
#
# Suspend a judge until another has timed out under the same limit. Print the state of
# its entry meanwhile, and then its status and the number of runs that the entry had.
. tests/support/scratch.sh

take staged/waits.sh staged/hangs.sh
head -n 9 grids >one
env --default-signal "$judge" rank --grids one --timeout 1 in/waits.sh >out &
await waiter
kill -s "$1" $!
rank --grids one --timeout 1 in/hangs.sh >other
ps -o stat= -p "$(cat waiter)" | cut -c 1 | sed 's/[RD]/S/'
: >go
kill -s CONT $!
wait $!
echo $?
grep -c waits log
grep forgiven out
