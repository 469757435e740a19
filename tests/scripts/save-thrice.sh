#!/bin/sh
# Rank three times with one --save folder. The second table must be the first. Print
# who ran after the first time, and stderr.
. tests/support/scratch.sh

take staged/chatty.sh staged/noisy.sh staged/fails-once.sh
rank --jobs 1 --save kept in >first 2>err
: >log
rank --save kept in 2>>err | cmp - first
rank --save kept "$PWD/in" >out 2>>err
cat log err
