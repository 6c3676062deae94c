read count; printf 'a\033[2J\007\\x41<i>\342\200\256\377\tb\n'
