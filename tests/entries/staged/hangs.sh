echo hangs >>"$HERE/log"
echo $$ >"$HERE/pid"
exec sleep 200
