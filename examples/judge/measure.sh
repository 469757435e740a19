#!/bin/sh
# Measure a source. Print its bytes and characters, split by a tab, and then a
# line for each thing about them that a golfer would want to know.
#
#     measure.sh SCRATCH_FILE <SOURCE
set -eu
export LC_ALL=C
copy=$1
cat >"$copy"

bytes=$(($(wc -c <"$copy")))
if iconv -f UTF-8 -t UTF-32 <"$copy" >/dev/null 2>&1; then
    # In UTF-8, every character has exactly one byte outside 0x80 to 0xBF.
    printf '%d\t%d\n' "$bytes" "$(($(tr -d '\200-\277' <"$copy" | wc -c)))"
else
    # Golfing languages have code pages of their own, with a byte a character.
    printf '%d\t%d\n' "$bytes" "$bytes"
    echo 'is not UTF-8, so each byte counts as a character'
fi

if [ "$(tail -c 1 <"$copy" | wc -l)" -eq 1 ]; then
    echo 'has a final newline, which adds 1 to its size'
fi
# The dot keeps a CR at the very end from passing for a CRLF.
if crlfs=$(echo . | cat -- "$copy" - | grep -ac "$(printf '\r')\$"); then
    echo "has CRLF line ends, which add $crlfs to its size"
fi
