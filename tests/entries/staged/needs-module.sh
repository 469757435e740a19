echo needs-module >>"$HERE/log"
[ -e "$HERE/module" ] || exit 3
unscramble
