read number; echo $number.001
