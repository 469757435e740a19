# shellcheck shell=sh
# Sourced from the top directory by the judge's tests. It moves to a new folder,
# $HERE, which entries can reach through their environment. That holds an empty
# folder "in", and a file "grids": the challenge's examples, which need 1, I and
# 2I, and then an unsolvable grid.
top=$PWD
HERE=$(mktemp -d "$T/XXXXXX")
export HERE
cd "$HERE" || exit
mkdir in
cat "$top"/examples/grids/example-?.txt \
    "$top/examples/grids/unsolvable-parity.txt" >grids

judge=$top/tests/support/judge.sh
export SOLVER_FOLDER="$top"

# The judge's commands. They use those four grids, unless they are given --grids.
on_few_grids() {
    case " $* " in
    *' --grids '*) "$judge" "$@" ;;
    *) "$judge" --grids "$HERE/grids" "$@" ;;
    esac
}

rank() {
    on_few_grids rank "$@"
}

try() {
    on_few_grids try "$@"
}

# Copy files or folders from tests/entries to the folder "in".
take() {
    for entry; do
        cp -R "$top/tests/entries/$entry" in
    done
}

# Rank, and print each entry's name, language and verdict. Stderr goes to "err".
# The judge's status must be 0 if all are ok, and else 1. Any other is printed on
# stdout and on stderr, where no test expects it.
verdicts() {
    rank --tsv "$@" >"$HERE/table" 2>err
    status=$?
    tail -n +2 "$HERE/table" | cut -f 2,3,6 | LC_ALL=C sort
    due=0
    if tail -n +2 "$HERE/table" | cut -f 6 | grep -q -v -x ok; then
        due=1
    fi
    if [ "$status" != "$due" ]; then
        echo "the judge ended with status $status, and not $due" >&2
        echo "status $status"
    fi
}

# Paste the repeat command from "err" into a shell.
repeat() {
    sed -n 's/^  repeat: //p' err | PATH=$SOLVER_FOLDER:$PATH sh
}

# Wait until a file has something in it.
await() {
    until [ -s "$1" ]; do
        sleep 0.01
    done
}

# Put a program of tests/entries/tools first on PATH, under another name.
stand_in() {
    mkdir -p tools
    cp "$top/tests/entries/tools/$1" "tools/$2"
    PATH=$HERE/tools:$PATH
}

# Have every program from here on load these libraries of tests/shims.
preload() {
    for shim; do
        LD_PRELOAD='' cc -shared -fPIC -o "$shim.so" "$top/tests/shims/$shim.c"
        export LD_PRELOAD="$HERE/$shim.so $LD_PRELOAD"
    done
}

# Run the judge as someone whom permissions bind, as they do not bind root.
unprivileged_judge() {
    if [ "$(id -u)" != 0 ]; then
        "$judge" "$@"
        return
    fi
    mkdir -p tools
    cp "$top/unscramble" "$(command -v unscramble-judge)" "$judge" \
        "$top/tests/support/confines.sh" tools
    chmod 755 "$T" "$HERE"
    chroot --userspec=65534:65534 --skip-chdir / \
        env PATH="$HERE/tools:$PATH" SOLVER_FOLDER="$HERE/tools" tools/judge.sh "$@"
}

# Rank "in" with --save. Print which entries wrote in "log", and then the verdicts.
again() {
    : >log
    verdicts --save kept "$@" in >out
    { sort -u log && echo : && cut -f 3 out; } | xargs
}

# Put a flip.sh in "in", in three folders below it, and in a hidden one.
authors() {
    mkdir -p in/ann in/bob/late in/.git
    for folder in . ann bob bob/late .git; do
        cp "$top/tests/entries/wrong/bashism.sh" "in/$folder/flip.sh"
    done
}
