#!/bin/sh
# Start the judge that `make` built in the top directory.
judge=$(dirname -- "$(dirname -- "$(realpath -- "$0")")")/unscramble-judge
if [ ! -x "$judge" ]; then
    echo 'judge.sh: the judge is not built; run make first' >&2
    exit 2
fi
exec "$judge" "$@"
