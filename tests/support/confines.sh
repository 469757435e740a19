#!/bin/sh
# Succeed if the judge on PATH can confine entries on this system. If it cannot, say why.
why=$(unscramble-judge try /dev/null 2>&1 | sed -n 's/.*cannot confine entries, \([^;]*\).*/\1/p')
if [ -n "$why" ]; then
    echo "Entries ran unconfined, $why."
    echo "So these tests are skipped: judge_confinement, and the manuals' examples of the judge."
    exit 1
fi
