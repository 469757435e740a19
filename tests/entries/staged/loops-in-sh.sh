[ "${BASH##*/}" = bash ] || sleep 200
unscramble
