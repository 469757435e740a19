# It hangs on its first run, and fails only the unsolvable grid.
mkdir "$HERE/hung" 2>/dev/null && sleep 200
unscramble || printf 1
