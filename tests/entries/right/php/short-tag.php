<?echo$unset.`unscramble`;
