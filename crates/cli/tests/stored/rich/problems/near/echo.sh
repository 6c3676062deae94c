read number; echo $number
