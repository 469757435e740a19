# It hangs on the runs that $HANGS lists, counted from 1, until there is a file "calm".
[ -e "$HERE/calm" ] && HANGS=
echo >>"$HERE/log"
[[ " $HANGS " == *" $(($(wc -l <"$HERE/log"))) "* ]] && sleep 200
unscramble
