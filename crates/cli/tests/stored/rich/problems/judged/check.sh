shift 6
read got < $2
read wanted < $3
[ "$got" = $wanted ] && exit 0
printf 'wrong answer %s is not %s' "$got" $wanted >&2
exit 1
