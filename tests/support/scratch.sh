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

# The two modes, on those four grids.
judge() {
    unscramble-judge --grids "$HERE/grids" "$@"
}

rank() {
    unscramble-judge rank --grids "$HERE/grids" "$@"
}

# Copy files or folders from tests/entries to the folder "in".
take() {
    for entry; do
        cp -R "$top/tests/entries/$entry" in
    done
}

# Rank, and print each entry's name, language and verdict. Stderr goes to "err".
verdicts() {
    rank --tsv "$@" 2>err | tail -n +2 | cut -f 2,3,6 | LC_ALL=C sort
}

# Paste the repeat command from "err" into a shell.
repeat() {
    sed -n 's/^  repeat: //p' err | sh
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

# Run a program as someone whom permissions bind, as they do not bind root.
unprivileged() {
    if [ "$(id -u)" != 0 ]; then
        "$@"
        return
    fi
    mkdir -p tools
    cp "$(command -v unscramble)" "$(command -v unscramble-judge)" tools
    chmod 755 "$T" "$HERE"
    chroot --userspec=65534:65534 --skip-chdir / env PATH="$HERE/tools:$PATH" "$@"
}
