exec"unscramble"
