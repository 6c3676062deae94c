print(*range(1, int(open('line.in').read()) + 1), file=open('line.out', 'w'), flush=True)
