#!/bin/sh
# Print a wrapper as C, with POSIX tools alone: embed.sh wrappers/function.py
# defines FUNCTION_PY. It is a list of bytes, since C limits a string's length.
set -eu
export LC_ALL=C
name=${1##*/}
symbol=$(echo "$name" | tr '.[:lower:]' '_[:upper:]')
bytes=$(od -A n -v -t o1 "$1")

echo '#include "languages/languages.h"'
echo 'static const char TEXT[] = {'
echo "$bytes" | sed "s/[0-7][0-7][0-7]/'\\\\&',/g"
echo '0};'
echo "const struct wrapper $symbol = {\"$name\", TEXT};"
