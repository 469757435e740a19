{print|"unscramble"}
