#!/bin/sh
# Four entries fail for want of a file. Rank them without it, and then with it.
. tests/support/scratch.sh

export CC="cc -I$HERE"
take staged/needs-header.c staged/needs-module.sh staged/needs-module-in-bash.sh \
    staged/needs-time.sh
again --timeout 1
: >module
again --timeout 1
