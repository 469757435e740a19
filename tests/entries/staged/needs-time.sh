[ -e "$HERE/module" ] || sleep 200
unscramble
