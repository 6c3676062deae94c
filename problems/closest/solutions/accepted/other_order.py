"""Prints its pair the other way round, so only a checker can accept it."""

count = int(input())
numbers = list(map(int, input().split()))
order = sorted(range(count), key=lambda at: numbers[at])
best = min(range(1, count), key=lambda at: numbers[order[at]] - numbers[order[at - 1]])
print(order[best] + 1, order[best - 1] + 1)
