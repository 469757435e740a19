#!/bin/sh
# The judge, with what the tests' entries need: they run the solver in $SOLVER_FOLDER,
# and leave notes in $HERE. A sanitized solver could not start under the memory limit.
judge=$(command -v unscramble-judge)
PATH=$SOLVER_FOLDER:$PATH
if "${0%/*}/confines.sh" >/dev/null; then
    exec "$judge" --allow-read "$SOLVER_FOLDER/unscramble" --allow-write "$HERE" \
        --allow-env HERE --allow-env HANGS "$@"
fi
exec "$judge" --allow-all "$@"
