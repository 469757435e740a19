#!/bin/sh
# Succeed only if the table of languages compiles with room for one way fewer.
. tests/support/scratch.sh

mkdir -p judge/languages
cp "$top/examples/judge/languages/catalogue.c" judge/languages
awk '/^enum [{] MAX_WAYS = / { $5 -= 1 } { print }' "$top/examples/judge/judge.h" >judge/judge.h
${CC:-cc} -w -c judge/languages/catalogue.c
