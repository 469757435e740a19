#!/bin/sh
# Check the golf entry on each grid of stdin, and report its answers' lengths.
# Run it from the top directory, after `make all examples`.
set -eu
grid=$(mktemp)
trap 'rm -f "$grid"' EXIT

tr -d '\n' | fold -w 81 | while read -r digits || [ -n "$digits" ]; do
    echo "$digits" | fold -w 9 >"$grid"
    # shellcheck disable=SC2094 # both commands only read the grid
    examples/golf <"$grid" | ./unscramble check --strict "$grid" || true
done | awk '
    { right += $1 == "ok"; total += $2; if ($2 > most) most = $2 }
    END {
        printf "%d of %d right; mean %.0f moves, most %d\n",
            right, NR, total / NR, most
        exit right < NR
    }'
