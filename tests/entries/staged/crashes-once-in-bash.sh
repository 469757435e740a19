# It prints and crashes in sh whatever happens, so that is the way reported.
[ "${BASH##*/}" = bash ] || { printf 2; echo needs bash >&2; exit 2; }
mkdir "$HERE/crashed" 2>/dev/null && exit 3
unscramble
