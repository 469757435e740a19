#!/bin/sh
# List the grids to judge on: for each, its nine rows, a tab and a label.
#
#     grids.sh SOLVER own FILE
#     grids.sh SOLVER drawn SEED COUNT
set -eu
solver=$1
challenge=$(dirname -- "$0")/../grids

# Label the grids that the rest of the arguments print. Captions add to a label.
list() {
    label=$1
    shift
    text=$("$@")
    printf '%s\n' "$text" | awk -v label="$label" '
        /^Grid/ { sub(/^[^,]*, /, ""); caption = " (" $0 ")"; next }
        NF { rows = rows " " $0 }
        length(rows) == 90 { print rows "\t" label " " ++n caption; rows = "" }'
}

if [ "$2" = own ]; then
    list grid "$solver" apply --batch -- '' "$3"
else
    list 'challenge example' cat -- "$challenge"/example-[123].txt
    list 'challenge test' cat -- "$challenge"/test-[123].txt
    list 'random grid' "$solver" scramble --seed "$3" --count "$4"
    list 'suite grid' "$solver" scramble --seed "$3" --suite
fi
