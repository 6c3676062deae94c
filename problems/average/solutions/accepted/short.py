"""Prints fewer digits than the reference, which the tolerance allows."""

count = int(input())
print(f"{sum(map(int, input().split())) / count:.7e}")
