echo 2.5
