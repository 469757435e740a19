unscramble<<<"`cat`"
