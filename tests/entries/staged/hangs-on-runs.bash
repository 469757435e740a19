# It hangs on the runs that $HANGS lists, counted from 1.
echo >>"$HERE/log"
[[ " $HANGS " == *" $(($(wc -l <"$HERE/log"))) "* ]] && sleep 200
unscramble
