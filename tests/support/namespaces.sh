#!/bin/sh
# Succeed if any user may have a mount namespace on this system. If not, say so.
if ! unshare --map-root-user --mount true 2>/dev/null; then
    echo "This system allows no namespaces, so the tests of a run's own /tmp are skipped."
    exit 1
fi
