"""Wrong: it searches with the moves themselves, so it finds distances from the goal."""

import sys

Board = tuple[int, ...]
# For each move, the cell that each cell's tile comes from.
MOVES: list[Board] = [(3, 0, 2, 4, 1, 5), (0, 4, 1, 3, 5, 2)]


def main() -> None:
    goal: Board = (1, 2, 3, 4, 5, 6)
    distance = {goal: 0}
    queue = [goal]
    for board in queue:
        for move in MOVES:
            other = tuple(board[cell] for cell in move)
            if other not in distance:
                distance[other] = distance[board] + 1
                queue.append(other)
    tiles = [int(word) for word in sys.stdin.read().split()[1:]]
    for first in range(0, len(tiles), 6):
        print(distance.get(tuple(tiles[first : first + 6]), -1))


main()
