# It answers once the file "go" exists.
echo waits >>"$HERE/log"
echo $$ >"$HERE/waiter"
until [ -e "$HERE/go" ]; do sleep 0.01; done
unscramble
