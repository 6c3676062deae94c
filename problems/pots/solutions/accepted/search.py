"""Searches breadth first over the amounts in the two pots, and keeps the moves to each pair."""

from __future__ import annotations

from collections import deque


def shortest_moves(first_size: int, second_size: int, wanted: int) -> list[str] | None:
    moves_to: dict[tuple[int, int], list[str]] = {(0, 0): []}
    waiting = deque([(0, 0)])
    while waiting:
        first, second = now = waiting.popleft()
        if wanted in now:
            return moves_to[now]
        to_second = min(first, second_size - second)
        to_first = min(second, first_size - first)
        for name, after in (
            ("FILL(1)", (first_size, second)),
            ("FILL(2)", (first, second_size)),
            ("DROP(1)", (0, second)),
            ("DROP(2)", (first, 0)),
            ("POUR(1,2)", (first - to_second, second + to_second)),
            ("POUR(2,1)", (first + to_first, second - to_first)),
        ):
            if after not in moves_to:
                moves_to[after] = [*moves_to[now], name]
                waiting.append(after)
    return None


moves = shortest_moves(*map(int, input().split()))
if moves is None:
    print("impossible")
else:
    print(len(moves), *moves, sep="\n")
