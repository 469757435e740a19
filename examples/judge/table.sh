#!/bin/sh
# Rank the rows on stdin, and print them as a table. Each row starts with an
# extra column, which is 0 for an entry that passed and 1 for one that failed.
#
#     table.sh bytes|characters|moves|seconds plain|tsv|markdown
set -eu
export LC_ALL=C
tab=$(printf '\t')

rank() {
    case $1 in
    bytes) key=3 ;;
    characters) key=4 ;;
    moves) key=6 ;;
    seconds) key=8 ;;
    esac
    printf 'entry\tbytes\tcharacters\tpassed\tmoves\tratio\tseconds\n' &&
        sort -t "$tab" -k1,1n -k "$key,${key}n" -k3,3n -k4,4n | cut -f 2-
}

align() {
    awk -F "$tab" '
        function characters(text) {
            gsub(/[\200-\277]/, "", text)
            return length(text)
        }
        {
            for (i = 1; i <= NF; i++) {
                cell[NR, i] = $i
                if (characters($i) > width[i]) width[i] = characters($i)
            }
            columns = NF
        }
        END {
            for (row = 1; row <= NR; row++) {
                line = cell[row, 1]
                for (i = characters(line); i < width[1]; i++) line = line " "
                for (i = 2; i <= columns; i++)
                    line = line sprintf("  %" width[i] "s", cell[row, i])
                print line
            }
        }'
}

# Only names hold these signs. On Code Golf, an escaped dollar opens a formula.
markdown() {
    sed -e 's/[][\\`*_<>|&~!#@:]/\\&/g' -e 's/\$/\&#36;/g' \
        -e "s/$tab/ | /g" -e 's/.*/| & |/' -e '1a\
|:--|--:|--:|--:|--:|--:|--:|'
}

case $2 in
plain) rank "$1" | align ;;
tsv) rank "$1" ;;
markdown) rank "$1" | markdown ;;
esac
