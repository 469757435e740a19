[ "${BASH##*/}" = bash ] && unscramble
