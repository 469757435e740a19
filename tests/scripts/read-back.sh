#!/bin/sh
# read-back.sh ENTRY
#
# Write a post for this file of tests/entries/right, and print the post's verdict.
# Print too where its row differs from the file's, and any note on its claim.
. tests/support/scratch.sh

row() {
    rank --tsv "$1" 2>err | tail -n +2 | cut -f 3-6
}

take "right/$1"
try --markdown in/* >post.md 2>err
row in >as-file
row post.md | tee as-post | cut -f 4
diff as-file as-post
! grep claims err
