#!/bin/sh
# Judge Flippin' Squares entries, and print a leaderboard.
set -u

usage() {
    cat <<'END'
Usage: judge.sh [--timeout SECONDS] [--seed N] [--count N] [--tsv]
                SOURCE COMMAND [SOURCE COMMAND]...

Run each COMMAND with sh -c on a set of grids, and rank the entries: those that
pass first, then by the size of their SOURCE file. Only stdout is judged.

  --timeout SECONDS  the time allowed for each grid (5)
  --seed N           chooses the random grids (1)
  --count N          how many random solvable grids, up to 100000 (8)
  --tsv              print the table with tabs, and the failures on stderr

This is no sandbox: an entry can do anything that you can. Read it first.

Example:  examples/judge.sh examples/golf.c examples/golf
Exit status: 0 all pass, 1 some entry fails, 2 trouble.
END
}

# One byte more than the longest right answer: 100 million moves and a CRLF.
output_limit=100000003
tab=$(printf '\t')

# ---- Text ----

# Print $1 with a question mark for each control character, ASCII or UTF-8.
printable() {
    printf '%s' "$1" | LC_ALL=C tr '\001-\037\177' '[?*]' |
        LC_ALL=C sed "s/$(printf '\302[\200-\237]')/?/g"
}

die() {
    printf 'judge.sh: %s\n' "$(printable "$1")" >&2
    exit 2
}

# A spreadsheet would take some names for formulas; ./NAME is the same file.
entry_name() {
    case $1 in [-=+@\"]*) printf ./ ;; esac
    printable "$1"
}

# In UTF-8, every character has exactly one byte outside 0x80 to 0xBF.
count_characters() {
    LC_ALL=C tr -d '\200-\277' | wc -c
}

# ---- Grids ----

# Turn the grids on stdin into lines of "81 digits, tab, label".
label_grids() {
    awk -v label="$1" '{ grid = grid $0 }
        length(grid) == 81 { print grid "\t" label " " ++n; grid = "" }'
}

add_random_grids() {
    label=$1
    shift
    "$solver" scramble --seed "$seed" "$@" >"$work/grid" &&
        label_grids "$label" <"$work/grid"
}

list_grids() {
    cat "$home"/grids/example-[123].txt >"$work/grid" &&
        label_grids 'challenge example' <"$work/grid" &&
        cat "$home"/grids/test-[123].txt >"$work/grid" &&
        label_grids 'challenge test' <"$work/grid" &&
        add_random_grids 'solved grid' --moves 0 &&
        add_random_grids 'random grid' --count "$count" &&
        add_random_grids 'unsolvable (orbit) grid' --unsolvable orbit &&
        add_random_grids 'unsolvable (middle) grid' --unsolvable middle &&
        add_random_grids 'unsolvable (parity) grid' --unsolvable parity --count 3
}

# ---- Running an entry ----

# timeout leads a process group, which holds all that the entry has started.
end_entry() {
    [ -z "$group" ] || kill -s KILL -- "-$group" 2>/dev/null
    group=
}

# Run command $1 on the current grid. Succeed if it ends in time.
run_entry() {
    date +%s.%N >>"$work/clock"
    # The traps keep the output of an entry that tidies up with `kill 0`.
    # shellcheck disable=SC2016
    timeout -s KILL "$seconds" sh -c '
        trap : TERM
        sh -c -- "$1" <"$2/grid" 2>/dev/null |
            (trap "" TERM && head -c "$3" >"$2/output")
    ' judge.sh "$1" "$work" "$output_limit" 2>/dev/null 3<&- &
    group=$!
    wait "$group" 2>/dev/null
    ending=$?
    end_entry
    date +%s.%N >>"$work/clock"
    case $ending in
    0) return 0 ;;
    124 | 137) return 1 ;;
    *) die "cannot run an entry or save its output (status $ending)" ;;
    esac
}

# Judge command $1 on the current grid. Set moves and shortest, or else reason.
judge_grid() {
    : >"$work/output"
    reason=
    run_entry "$1" || reason="timed out after $seconds s"
    size=$(($(wc -c <"$work/output")))
    if [ "$size" -ge "$output_limit" ]; then
        reason='endless output, cut off after 100 MB'
    elif [ -n "$reason" ] && [ "$size" -gt 0 ]; then
        reason="$reason; its output, perhaps endless, was cut off"
    fi
    [ -z "$reason" ] || return 1

    "$solver" check "$work/grid" "$work/output" >"$work/verdict"
    [ $? -le 1 ] || die 'cannot check an answer'
    IFS=$tab read -r verdict moves shortest reason <"$work/verdict"
    [ "$verdict" = ok ]
}

# Judge source $1 with command $2, and print its row behind a key to sort by.
judge_entry() {
    name=$(entry_name "$1")
    bytes=$(wc -c <"$1")
    characters=$(count_characters <"$1")
    tried=0 passed=0 all_moves=0 all_shortest=0
    : >"$work/clock"
    while IFS=$tab read -r digits label <&3; do
        printf '%s\n' "$digits" | fold -w 9 >"$work/grid"
        if judge_grid "$2"; then
            passed=$((passed + 1))
            all_moves=$((all_moves + moves))
            [ "$shortest" = - ] || all_shortest=$((all_shortest + shortest))
        elif [ "$passed" -eq "$tried" ]; then
            printf '\n%s fails %s: %s\n' "$name" "$label" "$reason" |
                cat - "$work/grid" >>"$work/failures"
        fi
        tried=$((tried + 1))
    done 3<"$work/grids"

    printf '%d\t%s\t%d\t%d\t%d/%d\t%d\t' "$((passed < tried))" "$name" \
        "$((bytes))" "$((characters))" "$passed" "$tried" "$all_moves"
    LC_ALL=C awk -v moves="$all_moves" -v shortest="$all_shortest" '
        NR % 2 { start = $1; next }
        { time += $1 - start }
        END {
            ratio = shortest > 0 ? sprintf("%.2f", moves / shortest) : "-"
            printf "%s\t%.2f\n", ratio, time
        }' "$work/clock"
}

# ---- The leaderboard ----

print_rows() {
    printf 'entry\tbytes\tcharacters\tpassed\tmoves\tratio\tseconds\n' &&
        LC_ALL=C sort -t "$tab" -k1,1n -k3,3n -k4,4n "$work/rows" |
        LC_ALL=C cut -f 2-
}

align_columns() {
    LC_ALL=C awk -F "$tab" '
        function characters(text) {
            gsub(/[\200-\277]/, "", text)
            return length(text)
        }
        {
            for (i = 1; i <= NF; i++) {
                cell[NR, i] = $i
                if (characters($i) > width[i]) width[i] = characters($i)
            }
            columns = NF
        }
        END {
            for (row = 1; row <= NR; row++) {
                line = cell[row, 1]
                for (i = characters(line); i < width[1]; i++) line = line " "
                for (i = 2; i <= columns; i++)
                    line = line sprintf("  %" width[i] "s", cell[row, i])
                print line
            }
        }'
}

print_leaderboard() {
    if "$tsv"; then
        print_rows && cat "$work/failures" >&2
    else
        print_rows | align_columns && cat "$work/failures"
    fi
}

# ---- The command line ----

check_options() {
    case $seconds in
    *[!0-9.]* | *.*.*) false ;;
    *[1-9]*) ;;
    *) false ;;
    esac || die "--timeout takes a number of seconds above 0, not '$seconds'"
    case $count in
    '' | *[!0-9]* | ???????*) false ;;
    *) [ "$count" -le 100000 ] ;;
    esac || die "--count takes a whole number up to 100000, not '$count'"
}

check_entries() {
    if [ $# -eq 0 ] || [ $(($# % 2)) -ne 0 ]; then
        die 'each entry needs a SOURCE and a COMMAND; try --help'
    fi
    while [ $# -gt 0 ]; do
        [ -f "$1" ] || die "$1: no such source file"
        [ -r "$1" ] || die "$1: cannot read the source file"
        shift 2
    done
}

seconds=5 seed=1 count=8 tsv=false group=
while [ $# -gt 0 ]; do
    option=$1
    case $option in -?*) shift ;; *) break ;; esac
    case $option in
    --timeout=* | --seed=* | --count=*) set -- "${option#*=}" "$@" ;;
    --timeout | --seed | --count) [ $# -gt 0 ] || die "$option needs a value" ;;
    esac
    case $option in
    --timeout | --timeout=*) seconds=$1 && shift ;;
    --seed | --seed=*) seed=$1 && shift ;;
    --count | --count=*) count=$1 && shift ;;
    --tsv) tsv=true ;;
    --help) usage && exit 0 || exit 2 ;;
    --) break ;;
    *) die "unknown option '$option'; try --help" ;;
    esac
done
check_options
check_entries "$@"

home=$(dirname -- "$(realpath -- "$0")")
solver=$home/../unscramble
[ -x "$solver" ] || solver=$(command -v unscramble) ||
    die 'unscramble is not built; run make first'
command -v timeout >/dev/null || die 'the timeout command is missing'

work=$(mktemp -d) || die 'cannot make a scratch directory'
trap 'end_entry; rm -rf "$work"' EXIT
trap 'exit 2' HUP INT PIPE TERM
list_grids >"$work/grids" || die 'cannot make the grids'
: >"$work/failures"
while [ $# -gt 0 ]; do
    judge_entry "$1" "$2" >>"$work/rows" || die 'cannot record a result'
    shift 2
done
print_leaderboard || die 'cannot write the leaderboard'
[ ! -s "$work/failures" ]
