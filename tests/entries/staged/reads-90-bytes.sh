[ -f /dev/stdin ] && cat /dev/stdin >grid &&
    [ "$(wc -c <grid)" = 90 ] && [ "$(wc -l <grid)" = 9 ] &&
    unscramble grid
