# On their first runs, grid 1 hangs and grid 2 is wrong.
moves=$(unscramble)
mkdir "$HERE/ran-$moves" 2>/dev/null && case $moves in
1) sleep 200 ;;
I) exit ;;
esac
printf %s "$moves"
