#!/bin/sh
# The first entry's stdout becomes a pipe, so the judge waits there to be killed. It
# must not go on to the second, whose record it would refuse. Print its status.
. tests/support/scratch.sh

take staged/chatty.sh staged/noisy.sh
again --jobs 2
mkfifo kept/in/chatty.sh/stdout
echo 'unscramble-judge record 99' >kept/in/noisy.sh/record
unscramble-judge rank --grids grids --save kept in &
{ kill $!; } >kept/in/chatty.sh/stdout
wait $!
echo $?
