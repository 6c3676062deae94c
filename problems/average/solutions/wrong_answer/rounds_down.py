"""Wrong: it divides whole numbers."""

count = int(input())
print(sum(map(int, input().split())) // count)
