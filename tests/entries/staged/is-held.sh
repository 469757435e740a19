# Grid 2 prints more than its share. Grid 1 ends once that run is suspended.
case $(unscramble) in
1)
    until [ -s "$HERE/pid" ]; do sleep 0.01; done
    until ps -o stat= -p "$(cat "$HERE/pid")" | grep -q T; do sleep 0.01; done
    printf 1
    ;;
I)
    echo $$ >"$HERE/pid"
    yes 1 | tr -d '\n' | head -c 10000000
    printf I
    ;;
2I) printf 2I ;;
esac
