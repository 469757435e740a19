echo fails-once >>"$HERE/log"
mkdir "$HERE/failed" 2>/dev/null || unscramble
