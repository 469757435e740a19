#!/bin/sh
# Judge Flippin' Squares entries, and print a leaderboard. The scripts in judge/
# list the grids, measure a source, run an entry, and word the results.
set -u

usage() {
    cat <<END
Usage: $program [OPTION]... SOURCE COMMAND [SOURCE COMMAND]...

Run each COMMAND with sh -c on a set of grids, and rank the entries: those that
pass first, then by the size of their SOURCE file. Only stdout is judged.

  --timeout SECONDS  the time allowed for each grid (5)
  --seed N|random    chooses the suite's grids and the random ones (1)
  --count N          how many random solvable grids, up to 100000 (8)
  --grids FILE       judge on these grids instead
  --strict           do not forgive a final newline after the moves
  --rank-by COLUMN   bytes, characters, moves or seconds (bytes)
  --tsv              print the table with tabs, and all else on stderr
  --markdown         print it to paste into a post
  -h, --help, --version

This is no sandbox: an entry can do anything that you can. Read it first.

Example:  $program examples/golf.c examples/golf
Exit status: 0 all pass, 1 some entry fails, 2 trouble.
END
}

program=unscramble-judge
case $0 in *.sh) program=judge.sh ;; esac
# One byte more than the longest right answer: 100 million moves and a CRLF.
output_limit=100000003
# How many time-outs or floods of output an entry may cost.
patience=3
tab=$(printf '\t')

# ---- Messages ----

# Print $1 with a question mark for each control character, ASCII or UTF-8.
printable() {
    printf '%s' "$1" | LC_ALL=C tr '\001-\037\177' '[?*]' |
        LC_ALL=C sed "s/$(printf '\302[\200-\237]')/?/g"
}

# A spreadsheet would take some names for formulas; ./NAME is the same file.
entry_name() {
    case $1 in [-=+@\"]*) printf ./ ;; esac
    printable "$1"
}

# Replace the progress line with $1, on a terminal.
progress() {
    [ ! -t 2 ] || printf '\r%s\033[K' "$1" >&2
}

die() {
    progress ''
    printf '%s: %s\n' "$program" "$(printable "$1")" >&2
    exit 2
}

# ---- Judging an entry ----

# timeout leads one process group, and run.sh gives the entry another.
end_entry() {
    [ -n "$runner" ] || return 0
    kill -s KILL -- "-$runner" 2>/dev/null
    read -r group <"$work/group" && kill -s KILL -- "-$group" 2>/dev/null
    runner=
}

# Run command $1 on the grid in $rows. Succeed if it ends in time.
run_entry() {
    for left in group status stdout stderr; do : >"$work/$left"; done
    # shellcheck disable=SC2086 # a row is a word
    printf '%s\n' $rows >"$work/grid" || die 'cannot save a grid'
    date +%s.%N >>"$work/clock"
    timeout -s KILL "$seconds" sh "$parts/run.sh" "$work" "$1" "$output_limit" \
        >/dev/null 2>&1 3<&- &
    runner=$!
    wait "$runner" 2>/dev/null
    ending=$?
    end_entry
    date +%s.%N >>"$work/clock"
    case $ending in
    0) return 0 ;;
    124 | 137) return 1 ;;
    *) die "cannot run an entry or save its output (status $ending)" ;;
    esac
}

# Judge command $1 on the grid in $rows. Set moves and shortest, or else reason.
judge_grid() {
    reason=
    run_entry "$1" || reason="timed out after $seconds s"
    if [ "$(wc -c <"$work/stdout")" -ge "$output_limit" ]; then
        reason='endless output, cut off after 100 MB'
    fi
    if [ -n "$reason" ]; then
        stopped=$((stopped + 1))
        return 1
    fi
    # The entry may have written to its stdin, so that file is not used again.
    "$solver" check ${strict:+"$strict"} - "$work/stdout" >"$work/verdict" <<END
$rows
END
    [ $? -le 1 ] || die 'cannot check an answer'
    IFS=$tab read -r verdict moves shortest reason <"$work/verdict"
    [ "$verdict" = ok ]
}

# Judge command $1 on every grid, and set passed, all_moves and all_shortest.
judge_entry() {
    tried=0 passed=0 stopped=0 all_moves=0 all_shortest=0
    : >"$work/clock"
    while [ "$stopped" -lt "$patience" ] && IFS=$tab read -r rows label <&3; do
        progress "entry $number of $entries, grid $((tried + 1)) of $grids"
        if judge_grid "$1"; then
            passed=$((passed + 1))
            all_moves=$((all_moves + moves))
            [ "$shortest" = - ] || all_shortest=$((all_shortest + shortest))
        elif [ "$passed" -eq "$tried" ]; then
            sh "$parts/failure.sh" "$work" "$name fails $label" "$reason" \
                "$rows" >>"$work/failures" || die 'cannot record a failure'
        fi
        tried=$((tried + 1))
    done 3<"$work/grids"
    if [ "$tried" -lt "$grids" ]; then
        printf 'Gave up on %s after stopping it %d times; %d of the grids went untried.\n' \
            "$name" "$stopped" "$((grids - tried))" >>"$work/failures"
    fi
}

# The entry's row for table.sh.
print_row() {
    printf '%d\t%s\t%s\t%d/%d\t%d\t' "$((passed < grids))" "$name" \
        "$(head -n 1 <"$work/size-$number")" "$passed" "$grids" "$all_moves"
    LC_ALL=C awk -v moves="$all_moves" -v shortest="$all_shortest" '
        NR % 2 { start = $1; next }
        { time += $1 - start }
        END {
            ratio = shortest > 0 ? sprintf("%.2f", moves / shortest) : "-"
            printf "%s\t%.2f\n", ratio, time
        }' <"$work/clock"
}

# ---- The whole run ----

list_grids() {
    if [ "$seed" = random ]; then
        seed=$(($(od -An -N4 -tu4 /dev/urandom)))
        echo "The seed was $seed; --seed $seed repeats these grids." >"$work/notes"
    fi
    if "$own"; then set -- own "$file"; else set -- drawn "$seed" "$count"; fi
    sh "$parts/grids.sh" "$solver" "$@" >"$work/grids" || die 'cannot make the grids'
    grids=$(($(wc -l <"$work/grids")))
    [ "$grids" -gt 0 ] || die "$file: no grid"
}

# This comes first, so that no entry can change a source before it is measured.
measure_sources() {
    entries=0
    while [ $# -gt 0 ]; do
        entries=$((entries + 1))
        sh "$parts/measure.sh" "$work/source" <"$1" >"$work/size-$entries" ||
            die "$1: cannot measure the source file"
        tail -n +2 <"$work/size-$entries" | while read -r note; do
            printf '%s %s.\n' "$(entry_name "$1")" "$note"
        done >>"$work/notes"
        shift 2
    done
}

judge_entries() {
    number=0
    while [ $# -gt 0 ]; do
        number=$((number + 1))
        name=$(entry_name "$1")
        judge_entry "$2"
        print_row >>"$work/rows" || die 'cannot record a result'
        shift 2
    done
    progress ''
}

print_remarks() {
    [ ! -s "$work/notes" ] || { echo && cat -- "$work/notes"; } &&
        cat -- "$work/failures"
}

# In Markdown the remarks are indented as code, where no sign has a meaning.
print_leaderboard() {
    sh "$parts/table.sh" "$rank" "$format" <"$work/rows" && case $format in
    plain) print_remarks ;;
    tsv) print_remarks >&2 ;;
    markdown) print_remarks | LC_ALL=C sed 's/^./    &/' ;;
    esac
}

# ---- The command line ----

# The solver beside a checkout's examples/, or in an installation, or on PATH.
find_programs() {
    home=$(dirname -- "$(realpath -- "$0")")
    parts=$home/judge
    for solver in "$home/../unscramble" "$home/../../bin/unscramble"; do
        [ ! -f "$solver" ] || [ ! -x "$solver" ] || return 0
    done
    solver=$(command -v unscramble) || die 'unscramble is not built; run make first'
}

print_version() {
    find_programs
    version=$("$solver" --version) && echo "unscramble-judge ${version#* }"
}

set_format() {
    [ "$format" = plain ] || [ "$format" = "$1" ] ||
        die '--tsv and --markdown cannot be combined'
    format=$1
}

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
    case $rank in
    bytes | characters | moves | seconds) ;;
    *) die "--rank-by takes bytes, characters, moves or seconds, not '$rank'" ;;
    esac
    if "$own" && "$drawn"; then
        die '--grids cannot be combined with --seed or --count'
    fi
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

seconds=5 seed=1 count=8 file='' strict='' rank=bytes format=plain
own=false drawn=false runner=''
while [ $# -gt 0 ]; do
    option=$1
    case $option in -?*) shift ;; *) break ;; esac
    case ${option%%=*} in
    --timeout | --seed | --count | --grids | --rank-by)
        case $option in *=*) set -- "${option#*=}" "$@" ;; esac
        [ $# -gt 0 ] || die "$option needs a value"
        option=${option%%=*} value=$1
        shift
        ;;
    esac
    case $option in
    --timeout) seconds=$value ;;
    --seed) seed=$value drawn=true ;;
    --count) count=$value drawn=true ;;
    --grids) file=$value own=true ;;
    --rank-by) rank=$value ;;
    --strict) strict=--strict ;;
    --tsv | --markdown) set_format "${option#--}" ;;
    -h | --help) usage && exit 0 || exit 2 ;;
    --version) print_version && exit 0 || exit 2 ;;
    --) break ;;
    *) die "unknown option '$option'; try --help" ;;
    esac
done
check_options
check_entries "$@"
find_programs
for tool in timeout stdbuf iconv; do
    command -v "$tool" >/dev/null || die "the $tool command is missing"
done

work=$(mktemp -d) || die 'cannot make a scratch directory'
trap 'end_entry; progress ""; rm -rf "$work"' EXIT
trap 'exit 2' HUP INT PIPE TERM
: >"$work/failures"
list_grids
measure_sources "$@"
judge_entries "$@"
print_leaderboard || die 'cannot write the leaderboard'
[ ! -s "$work/failures" ]
