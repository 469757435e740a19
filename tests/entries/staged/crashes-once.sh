echo crashes-once >>"$HERE/log"
mkdir "$HERE/crashed" 2>/dev/null && exit 3
unscramble
