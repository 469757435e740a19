mkdir -p a/b
: >a/b/file
ln -s "$HERE/tmp/kept" a/link
chmod 0 a/b
chmod 500 a .
unscramble
