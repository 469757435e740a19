#!/bin/sh
# Rank three entries with 2 MB for temporary files. One fills that and is right, and one
# fills it and is wrong. It needs a namespace of its own, to mount so small a disk in.
. tests/support/scratch.sh

mkdir tmp
mount -t tmpfs -o size=2m small tmp
echo 'cat /dev/zero >big; sleep 0.1; unscramble' >in/a.dash
echo 'cat /dev/zero >big; sleep 0.1' >in/b.dash
echo 'unscramble' >in/c.dash
TMPDIR=$HERE/tmp verdicts --jobs 3 in
umount tmp
