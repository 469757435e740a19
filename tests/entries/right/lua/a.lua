os.execute"unscramble"
