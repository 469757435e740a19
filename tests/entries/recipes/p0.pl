$_=`echo '$_'|unscramble`
