#!perl -lp0
$_=`echo '$_'|unscramble`
