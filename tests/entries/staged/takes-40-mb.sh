dd if=/dev/zero bs=40M count=1 of=/dev/null && printf 1
