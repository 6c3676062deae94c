import sys

sys.setrecursionlimit(199_000)
n = int(input())
children = [[] for _ in range(n + 1)]
for vertex, boss in enumerate(input().split(), 2):
    children[int(boss)].append(vertex)
below = [0] * (n + 1)


def visit(vertex):
    for child in children[vertex]:
        visit(child)
        below[vertex] += below[child] + 1


visit(1)
print(*below[1:])
