import sys

sys.setrecursionlimit(199_000)
n, *ends = map(int, sys.stdin.buffer.read().split())
neighbours = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2], strict=True):
    neighbours[u].append(v)
    neighbours[v].append(u)
best = 0


def height(vertex, parent):
    global best
    tallest = 0
    for other in neighbours[vertex]:
        if other != parent:
            branch = height(other, vertex) + 1
            best = max(best, tallest + branch)
            tallest = max(tallest, branch)
    return tallest


height(1, 0)
print(best)
