"""Works back from the cow: it halves an even position, and tries both neighbours of an odd one."""

from functools import cache


@cache
def fewest_moves(start: int, goal: int) -> int:
    if goal <= start:
        return start - goal
    if goal == 1:
        return 1
    if goal % 2 == 1:
        return 1 + min(fewest_moves(start, goal - 1), fewest_moves(start, goal + 1))
    return min(goal - start, 1 + fewest_moves(start, goal // 2))


start, cow = map(int, input().split())
print(fewest_moves(start, cow))
