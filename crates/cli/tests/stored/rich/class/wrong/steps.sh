read number; [ $number = 1 ] && echo 7 || echo $number
