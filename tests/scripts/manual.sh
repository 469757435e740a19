#!/bin/sh
# manual.sh FILE
#
# Run each command of the file's console blocks, in a folder that looks like the
# top one but has the programs under test. Print where the transcript differs from
# the file's, except in a leaderboard's seconds and the versions of tools.
. tests/support/scratch.sh

without_times() {
    sed -E 's/[0-9]+[.][0-9]+( +[0-9]+| [|] [0-9]+ [|])$/TIME\1/; s/^Tools: .*/Tools/'
}

# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```console$/,/^```$/p' "$top/$1" | grep -v '^```' | without_times >said
[ -s said ] || echo "$1 has no examples"

unset CC # or a report would name it
mkdir examples
ln -s "$top"/examples/* examples
for program in unscramble unscramble-judge examples/magic_square examples/closest_palindrome; do
    ln -sf "$(command -v "${program#*/}")" "$program"
done
sed -n 's/^[$] //p' said | while read -r command; do
    printf '$ %s\n' "$command"
    sh -c "$command" </dev/null 2>&1 | awk 1
done | without_times | diff said -
