#!ruby -ln0
print`echo '#$_'|unscramble`
