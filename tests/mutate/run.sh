#!/bin/sh
# Make each change in a list, one at a time, and report those that no test
# notices, or that only run out of time. Run it from the top directory, through
# `make mutate`.
#
#     run.sh [--check] CHANGES SCRATCH_DIRECTORY
#
# With --check it builds nothing, and only makes sure that each change applies.
#
# A line of CHANGES has these fields, split by tabs: a file; the suite most
# likely to notice, which runs first; some text that is in the file just once;
# and what to put in its place. A fifth field gives the reason why a change can
# alter no result. Such a change must still apply, but is not run.
set -eu
only_check=false
if [ "$1" = --check ]; then
    only_check=true
    shift
fi
changes=$1
copy=$2
tab=$(printf '\t')
export MAKEFLAGS='' CMOCKA_TEST_ABORT=1 # the first failure is enough

# Copy file $1 with the text $2 replaced by $3, and fail unless it occurs once.
change() {
    OLD=$2 NEW=$3 awk '
        at = index($0, ENVIRON["OLD"]) {
            rest = substr($0, at + length(ENVIRON["OLD"]))
            found += 1 + (index(rest, ENVIRON["OLD"]) > 0)
            $0 = substr($0, 1, at - 1) ENVIRON["NEW"] rest
        }
        { print }
        END { exit found != 1 }' "$1" >"$copy/$1"
}

# A change may well make a program hang or print for ever. The limit on a file,
# in blocks of 512 bytes, is above the judge's own, which a test has to pass.
make_copy() {
    (ulimit -f 1000000 && exec timeout "$1" make -C "$copy" CFLAGS=-O1 "$2") \
        </dev/null >"$copy/log" 2>&1
}

die() {
    echo "mutate: $1" >&2
    exit 2
}

rm -rf "$copy"
mkdir -p "$copy"
cp -R unscramble.c Makefile README.md LICENSE examples tests "$copy"
grep -v -e '^#' -e '^$' "$changes" >"$copy/list"
stale=0
while IFS=$tab read -r file suite old _; do
    [ -f "tests/test_$suite.c" ] || die "there is no suite $suite"
    if ! change "$file" "$old" "$old"; then
        echo "mutate: '$old' is not in $file just once" >&2
        stale=$((stale + 1))
    fi
done <"$copy/list"
[ "$stale" -eq 0 ] || die "$stale changes do not apply"
if $only_check; then
    echo "All $(grep -c '' "$copy/list") changes apply."
    exit
fi
make_copy 60 clean
# A limit of 0 is none. The tests' own time on this machine sets the later limits.
start=$(date +%s)
make_copy 0 test || die "the tests fail with no change; see $copy/log"
limit=$((2 * ($(date +%s) - start)))

caught=0 timed_out=0 survived=0 harmless=0
while IFS=$tab read -r file suite old new reason; do
    if [ -n "$reason" ]; then
        harmless=$((harmless + 1))
        continue
    fi
    change "$file" "$old" "$new"
    if ! make_copy 0 examples || ! make_copy 0 "./.build/test_$suite"; then
        die "'$new' does not build in $file; see $copy/log"
    fi
    status=0
    make_copy $((limit / 4)) "run-$suite" && make_copy "$limit" test || status=$?
    if [ "$status" -eq 0 ]; then
        survived=$((survived + 1))
        printf 'survived in %s: %s  ->  %s\n' "$file" "$old" "$new"
    elif [ "$status" -eq 124 ]; then
        timed_out=$((timed_out + 1))
        printf 'timed out in %s: %s  ->  %s\n' "$file" "$old" "$new"
    else
        caught=$((caught + 1))
    fi
    cp "$file" "$copy/$file"
    [ ! -t 2 ] || printf '%d done\r' "$((caught + timed_out + survived))" >&2
done <"$copy/list"
echo "$caught caught, $timed_out timed out, $survived survived, $harmless alter no result"
[ "$survived" -eq 0 ]
