shift 6
read secret < $1
echo $secret
read reply
[ "$reply" = $secret ] && exit 0
echo wrong answer heard $reply >&2
exit 1
