# Right, unless --strict.
echo chatty >>"$HERE/log"
unscramble
echo
