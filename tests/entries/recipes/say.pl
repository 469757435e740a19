say`unscramble`
