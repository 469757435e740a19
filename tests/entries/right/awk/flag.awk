#!awk -vRS=
NF==9{print|"unscramble"}
