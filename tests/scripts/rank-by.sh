#!/bin/sh
# Print the order of three entries by bytes, by characters and by moves.
. tests/support/scratch.sh

printf 'unscramble&&printf 1111 #abc' >in/b.sh
printf 'unscramble&&printf 1111 #éé' >in/c.sh
printf 'unscramble #but with a long remark' >in/m.sh
for column in bytes characters moves; do
    rank --tsv --rank-by "$column" in 2>err | cut -f 2 | xargs
done
