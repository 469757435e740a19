#!/bin/sh
# Describe a failed run, from the files that run.sh left in the directory WORK.
#
#     failure.sh WORK HEADING REASON ROWS
set -eu
export LC_ALL=C
work=$1

# The start of stdin, in quotes, with every byte visible and harmless.
excerpt() {
    od -An -v -tu1 -N 161 | awk '
        BEGIN { code[9] = "t"; code[10] = "n"; code[13] = "r"
                code[34] = "\""; code[92] = "\\" }
        {
            for (i = 1; i <= NF && ++seen <= 160; i++)
                if ($i in code) text = text "\\" code[$i]
                else text = text sprintf($i < 32 || $i > 126 ? "\\x%02X" : "%c", $i + 0)
        }
        END { print "\"" text "\"" (seen > 160 ? "..." : "") }'
}

status=$(cat -- "$work/status")
case $status in
'') ending='stopped by the judge' ;;
126) ending='status 126 (cannot be run)' ;;
127) ending='status 127 (command not found)' ;;
*) ending="status $status" ;;
esac
if [ "${status:-0}" -gt 128 ] && signal=$(kill -l "$status" 2>/dev/null); then
    ending="$ending (signal $signal)"
fi

# Silence is an answer only from an entry that ran to its end.
reason=$3
case $status:$reason in
[1-9]*':no moves'*) reason="it printed nothing, and ended with $ending" ;;
esac

printf '\n%s: %s\n  ending: %s\n' "$2" "$reason" "$ending"
printf '  stdout: %s\n' "$(excerpt <"$work/stdout")"
printf '  stderr: %s\n' "$(sed '$s/ *$//' <"$work/stderr" | excerpt)"
# shellcheck disable=SC2086 # a row is a word
printf '%s\n' $4
