#!/bin/sh
# Print one line for the links in all manuals that work, and one for each that does not.
. tests/support/scratch.sh

cd "$top" || exit

anchors() {
    sed -n 's/^##* //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:lower:][:digit:]\n-'
}

leads_somewhere() {
    case $2 in
    '#'*) file=$1 ;;
    *) file=$(dirname "$1")/${2%%#*} ;;
    esac
    case $2 in
    *'#'*) anchors "$file" | grep -q -x -e "${2#*#}" ;;
    *) [ -e "$file" ] ;;
    esac
}

find README.md examples tests -name '[A-Z]*.md' | while read -r manual; do
    grep -o '][(][^ )]*)' "$manual" | sed 's/^](//; s/)$//; /^https:/d' | while read -r link; do
        if leads_somewhere "$manual" "$link"; then
            echo 'links that work'
        else
            echo "$manual: $link"
        fi
    done
done | sort -u
