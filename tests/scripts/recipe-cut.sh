#!/bin/sh
# Rank an entry that wants no final newline, by the command in the judge's manual.
. tests/support/scratch.sh

mkdir entries
cp "$top/tests/entries/recipes/cut.pl" entries
manual=$top/examples/judge/RECIPES.md
eval "verdicts $(sed -n 's|^./unscramble-judge rank \(.*cut[.]pl.*\)|\1|p' "$manual")"
