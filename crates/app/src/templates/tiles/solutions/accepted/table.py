"""One search from the goal with the moves undone, then a look-up for each board."""

import sys

Board = tuple[int, ...]
# For each move, the cell that each cell's tile goes to.
MOVES: list[Board] = [(1, 4, 2, 0, 3, 5), (0, 2, 5, 3, 1, 4)]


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
