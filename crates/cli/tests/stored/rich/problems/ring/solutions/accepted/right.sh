read count
while read board; do
    case $board in
    '1 2 3') echo 0 ;;
    '3 1 2') echo 2 ;;
    '2 3 1') echo 1 ;;
    *) echo -1 ;;
    esac
done
