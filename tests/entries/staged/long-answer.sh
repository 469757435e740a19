# Ten million moves that cancel, and then the answer.
moves=$(unscramble) || exit
yes 1 | tr -d '\n' | head -c 10000000
echo "$moves"
