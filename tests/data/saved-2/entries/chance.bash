mkdir "$HERE/failed" 2>&- && exit 3; unscramble
