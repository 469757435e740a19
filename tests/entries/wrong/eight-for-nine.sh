unscramble | tr 9 8
