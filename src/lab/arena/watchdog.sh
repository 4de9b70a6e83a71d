# Waits for the match runner to close standard input, which its death does too, and then kills
# whatever the match started. Each line of input lists the process groups that are then alive.
# $1 is the name of a variable that the engines inherit.
trap '' HUP INT QUIT TERM
while read -r line; do
    groups=$line
done
for group in $groups; do
    kill -s KILL -- "-$group"
done
# On Linux the variable also finds a process that left its group, as `timeout` and `setsid` do.
# One may start another meanwhile, hence several passes.
for _ in 1 2 3 4 5; do
    files=$(command -p grep -lsF "$1=" /proc/[0-9]*/environ)
    [ -n "$files" ] || break
    for file in $files; do
        process=${file#/proc/}
        kill -s KILL "${process%/environ}"
    done
done
