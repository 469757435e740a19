# It answers once the file "go" exists.
echo waits >>"$HERE/log"
until [ -e "$HERE/go" ]; do sleep 0.01; done
unscramble
