#!/usr/bin/ruby	-n0
print`echo '#$_'|unscramble`
