shift 6; echo $(($1 + 1))
