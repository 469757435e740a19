# On an unsolvable grid, it waits for a child that ignores polite signals.
unscramble && exit
sh -c 'trap "" TERM; sleep 200' &
echo $! >"$HERE/pid"
wait
