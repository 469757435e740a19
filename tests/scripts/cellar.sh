#!/bin/sh
# As under Homebrew, a tool lives in a cellar, and reaches another package through links.
# Print the verdict of an entry that needs that package, and of one that reads more.
. tests/support/scratch.sh

mkdir -p brew/bin brew/opt brew/var brew/Cellar/lua/5/bin brew/Cellar/library/1
cp /bin/dash brew/Cellar/lua/5/bin/lua
ln -s ../Cellar/lua/5/bin/lua brew/bin/lua
ln -s ../Cellar/library/1 brew/opt/library
echo 1 | tee brew/Cellar/library/1/answer >brew/var/answer
echo "cat $HERE/brew/opt/library/answer" >in/a.lua
echo "cat $HERE/brew/var/answer" >in/b.lua
head -n 9 grids >one
PATH=$HERE/brew/bin:$PATH unscramble-judge rank --tsv --grids one in 2>err | cut -f 2,6
