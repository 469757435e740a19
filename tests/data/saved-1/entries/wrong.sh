printf 1; echo guessing >&2
