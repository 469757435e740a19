#!ruby3.4
require"json";def f(s)=`echo '#{s}'|unscramble`
