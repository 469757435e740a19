# It crashes in sh whatever happens, and that is the way that gets reported.
[ "${BASH##*/}" = bash ] || { echo needs bash >&2; exit 2; }
[ -e "$HERE/module" ] || exit 3
unscramble
