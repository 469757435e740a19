#!/bin/sh
# recipe.sh ENTRY
#
# Rank an entry of tests/entries/recipes, with the header and the footer that the
# judge's manual gives it. Print its language without the count, and its verdict.
. tests/support/scratch.sh

take "recipes/$1"
awk -v entry="$1" '
    /^```/ { inside = $0 == "```recipes"; next }
    !inside || /^(#|$)/ { next }
    /^[^ ]/ { file = $1; sub(/^[^ ]+/, "") }
    file == entry ".header" || file == entry ".footer" {
        sub(/^ +/, "")
        print >("in/" file)
    }' "$top/examples/judge/RECIPES.md"
verdicts --timeout 60 in | cut -f 2,3 | sed 's/ (+[0-9]*)//'
[ "$(cut -f 4 table | tail -n 1)" -eq "$(wc -c <"in/$1")" ] || echo 'another size'
