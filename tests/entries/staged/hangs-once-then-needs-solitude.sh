# Its first runs of grids 1 and 2 hang. Any later run is wrong unless it is alone.
moves=$(unscramble)
case $moves in
1 | I) mkdir "$HERE/hung-$moves" 2>/dev/null && sleep 200 ;;
esac
mkdir "$HERE/busy" || exit
sleep 0.1
rmdir "$HERE/busy"
printf %s "$moves"
