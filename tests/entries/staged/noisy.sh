echo noisy >>"$HERE/log"
seq 5000
echo why >&2
