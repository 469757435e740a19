#!/bin/sh
[ "$BASH" ] && [ "${BASH##*/}" = bash ] && unscramble
