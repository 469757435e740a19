seq 100 >&2; nosuch
