# Right in its second way alone.
echo logs-in-bash >>"$HERE/log"
[ "${BASH##*/}" = bash ] && unscramble
