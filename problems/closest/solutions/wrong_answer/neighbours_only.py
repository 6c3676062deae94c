"""Wrong: it compares only numbers that stand side by side."""

count = int(input())
numbers = list(map(int, input().split()))
best = min(range(1, count), key=lambda at: abs(numbers[at] - numbers[at - 1]))
print(best, best + 1)
