#!/bin/sh
# join.sh HEADER SOURCE FOOTER
#
# Each is a text for printf's %b, or - for no such file. Print what the judge runs.
. tests/support/scratch.sh

printf %b "$2" >in/a.x
[ "$1" = - ] || printf %b "$1" >in/a.x.header
[ "$3" = - ] || printf %b "$3" >in/a.x.footer
# The judge also runs the command on an empty file, to see that it can.
# shellcheck disable=SC2016 # these are for the judge
rank --jobs 1 --language 'x=[ ! -s "$1" ] || cp "$1" "$HERE/ran"' in >out
cat ran
