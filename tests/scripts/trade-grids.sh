#!/bin/sh
# Write a grid and read its answer, twice, with the pipe still open.
. tests/support/scratch.sh

mkfifo questions answers
unscramble --batch <questions >answers &
exec 3>questions 4<answers
cat "$top/examples/grids/example-1.txt" >&3
read -r first <&4
tr '\n' '\r' <"$top/examples/grids/example-3.txt" >&3
read -r second <&4
exec 3>&-
wait
echo "$first $second"
