#!/bin/sh
# A stand-in for Go notes each source in its cache. Its program prints 1 only if the
# cache then has the judge's own source and its own, and no other. Print the verdicts.
. tests/support/scratch.sh

stand_in caches go
echo 'first' >in/a.go
echo 'second' >in/b.go
head -n 9 grids | verdicts --grids - in
