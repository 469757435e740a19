#!/bin/sh
# save-sample.sh FOLDER WITHDRAWN [OPTION]...
#
# Rank a sample of tests/data again, without one of its entries. Print what the judge says
# of reuse, and the verdicts. Also print any file that is lost, or changed for no reason.
. tests/support/scratch.sh

cp -R "$top/tests/data/$1/." .
withdrawn=entries/$2
shift 2
rm "$withdrawn"
cp -R kept was
CC='' verdicts --save kept "$@" entries >out
diff -r "was/$withdrawn" "kept/$withdrawn"
diff -r -x record -x report.txt -x stderr was kept
grep ' kept: ' err
cut -f 3 out | xargs
