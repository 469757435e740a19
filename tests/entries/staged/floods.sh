seq 400000 >&2
yes 1 | tr -d '\n'
