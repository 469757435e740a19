printf 1
