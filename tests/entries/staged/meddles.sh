# It leaves a file, rewrites itself, and spoils the source of in/next.sh.
[ -e left ] || unscramble
: >left
echo : >"$HERE/in/next.sh"
sed -i s/unscr/x/ "$0"
