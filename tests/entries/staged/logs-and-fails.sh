# It passes the first of the four grids, and fails the second.
echo logs-and-fails >>"$HERE/log"
printf 1
