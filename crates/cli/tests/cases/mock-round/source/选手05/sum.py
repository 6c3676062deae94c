print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'), flush=True)
