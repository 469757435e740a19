echo`unscramble`;
