#!/bin/sh
# save-sample.sh FOLDER [OPTION]...
#
# Rank a sample of tests/data again. Print the name and the new verdict of each entry
# whose saved files change. Any other must keep its row, to the hundredth of a second.
. tests/support/scratch.sh

cp -R "$top/tests/data/$1/." .
shift
cp -R kept was
CC='' rank --allow-all --tsv --save kept "$@" entries >out 2>err

row() {
    cut -f 2-8 "$1" | awk -F '\t' -v name="$2" '$1 == name'
}

for entry in entries/*; do
    case $entry in *.header | *.footer) continue ;; esac
    name=${entry#*/}
    if ! diff -r "was/$entry" "kept/$entry" >differences; then
        row out "$name" | cut -f 1,5
    elif [ "$(row out "$name")" != "$(row printed.txt "$name")" ]; then
        echo "$name has another row"
    fi
done
