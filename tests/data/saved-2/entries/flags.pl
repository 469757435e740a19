#!perl -p0
$_=`echo "$_"|unscramble`
