"""Try each count of moves 1 to 3; every later move is then forced by a clock that it must set."""

import sys
from collections.abc import Iterator
from itertools import product

MOVES = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"]

# Each later move, with a clock that no move after it in this list turns.
FORCED = [(4, "A"), (5, "B"), (6, "C"), (7, "D"), (9, "F"), (8, "G")]


def sequences(hours: list[int]) -> Iterator[list[int]]:
    for counts in product(range(4), repeat=3):
        owed = {clock: (12 - hour) // 3 for clock, hour in zip("ABCDEFGHI", hours, strict=True)}
        played: list[int] = []
        for move, count in enumerate(counts, 1):
            played += play(owed, move, count)
        for move, clock in FORCED:
            played += play(owed, move, owed[clock])
        if not any(owed.values()):
            yield sorted(played)


def play(owed: dict[str, int], move: int, count: int) -> list[int]:
    """Take the move's quarter turns off those that each clock still needs."""
    for clock in MOVES[move - 1]:
        owed[clock] = (owed[clock] - count) % 4
    return [move] * count


def main() -> None:
    hours = [int(word) for word in sys.stdin.read().split()]
    print(*min(sequences(hours), key=lambda moves: (len(moves), moves)))


main()
