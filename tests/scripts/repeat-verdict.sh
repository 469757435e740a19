#!/bin/sh
# repeat-verdict.sh PREPARATION [OPTION]...
#
# Print an entry's verdict, if its repeat command gives the same in a plain shell.
. tests/support/scratch.sh

preparation=$1
shift
(eval "$preparation" && verdicts "$@" in) | cut -f 3 >first
repeat | awk 'NR == 2 { print $6 }' | cmp - first && tr -d '\n' <first
