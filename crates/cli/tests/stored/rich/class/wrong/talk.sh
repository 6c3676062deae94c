read number; echo 2
