# A right entry that notes each run.
echo logs >>"$HERE/log"
unscramble
