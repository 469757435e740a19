# Grid 3 fails at once. Grid 2 fails only when the judge has reaped that run.
case $(unscramble) in
1) printf 1 ;;
2I) echo $$ >"$HERE/third" ;;
I)
    until [ -s "$HERE/third" ]; do sleep 0.01; done
    while kill -0 "$(cat "$HERE/third")" 2>/dev/null; do sleep 0.01; done
    ;;
esac
