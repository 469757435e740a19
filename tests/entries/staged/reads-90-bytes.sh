[ -f /dev/stdin ] && cat >"$T/in" &&
    [ "$(wc -c <"$T/in")" = 90 ] && [ "$(wc -l <"$T/in")" = 9 ] &&
    unscramble "$T/in"
