#!/bin/sh
# outlive.sh [OPTION]...
#
# An entry leaves a child in a new session. Say whether that outlives the run.
. tests/support/scratch.sh

mkdir tools
cc -o tools/attempt "$top/tests/entries/attempt.c"
echo "$HERE/tools/attempt escape $HERE/pid && printf 1" >in/a.sh
head -n 9 grids | verdicts --grids - "$@" in
if ps -o stat= -p "$(cat pid)" | grep -q -v Z; then
    echo outlives
    kill "$(cat pid)"
fi
