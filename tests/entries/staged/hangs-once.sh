mkdir "$HERE/hung" 2>/dev/null && sleep 200
unscramble
