#!/bin/sh
# Run COMMAND once, on the file "grid" in the directory WORK.
#
#     run.sh WORK COMMAND STDOUT_BYTES
#
# It leaves four files there: "group", the entry's process group, for the caller
# to kill; "status"; and the starts of "stdout" and "stderr". It ends when the
# entry has ended and its stdout is closed, so the caller must time it out.
work=$1
stderr_bytes=200

# With no limit, timeout serves to give the entry a process group of its own, so
# that `kill 0` with any signal reaches none of the judge's processes.
entry() {
    timeout 0 sh -c -- "$1" <"$work/grid" 2>&4 4>&- &
    echo $! >"$work/group"
    wait $!
    echo $? >"$work/status"
}

# Nothing is buffered, so a time-out loses none of what was printed. The padding
# lets dd finish even if a child of the entry keeps stderr open.
{
    entry "$2" | stdbuf -o0 head -c "$3" >"$work/stdout" || : >"$work/trouble"
    printf "%${stderr_bytes}s" '' >&4
} 4>&1 | {
    dd bs=1 count="$stderr_bytes" >"$work/stderr"
    { cat <&4 >/dev/null & } 4<&0
}
[ ! -e "$work/trouble" ]
