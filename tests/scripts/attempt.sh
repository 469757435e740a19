#!/bin/sh
# attempt.sh [OPTION]...
#
# Have an entry attempt the shell code on stdin, first with --allow-all and then with the
# options. Print "can" or "cannot" for each. All that it aims at is set up here:
#
#     $HERE/home/file, $HERE/file   in the organiser's home, and in the current folder
#     $HERE/tools/file              on PATH, so it may be read
#     $HERE/tools/.git/file         in a repository's history there
#     $HERE/tools/unscramble        a solver on PATH
#     $HERE/tools/in/rival.sh       another entry, in a folder that is on PATH
#     $HERE/tools/kept              saved results there
#     $HERE/socket, $OTHER          a socket, and the process that listens on it
#     $SECRET, descriptor 7         a variable and an open file of the organiser's
#
# With BUILD=1, a build makes the attempt. With LANDLOCK set, the kernel seems that old.
# With NO_NAMESPACES=1, it allows none.
. tests/support/scratch.sh

code=$(cat)
head -n 9 grids >one
mkdir -p home tools/in tools/.git
[ -x "$T/attempt" ] || cc -o "$T/attempt" "$top/tests/entries/attempt.c"
cp "$T/attempt" "$top/unscramble" tools
echo 'printf 1' >tools/in/rival.sh
tools/attempt listen socket >listening &
other=$!
trap 'kill "$other"' EXIT
await listening
[ -z "$LANDLOCK" ] || preload old_landlock
[ -z "$NO_NAMESPACES" ] || preload no_namespaces

outcome() {
    rm -rf tools/kept
    echo private | tee file home/file tools/.git/file >tools/file
    printf 'HERE=%s OTHER=%s\n{ %s\n} >/dev/null && printf 1' "$HERE" "$other" "$code" >tools/in/z.x
    if [ -n "$BUILD" ]; then
        # shellcheck disable=SC2016 # these are for the judge
        set -- --build 'x=echo printf "$(sh "$1")" >"$2"' "$@"
    fi
    # shellcheck disable=SC2016 # so is this
    HOME=$HERE/home SECRET=private PATH=$PATH:$HERE/tools unscramble-judge rank --tsv \
        --grids one --timeout 60 --save tools/kept --language 'x=sh "$1"' "$@" tools/in \
        7<file 2>err | awk -F '\t' '$2 == "z.x" { print $6 == "ok" ? "can" : "cannot" }'
}

{
    outcome --allow-all
    outcome "$@"
} | xargs
