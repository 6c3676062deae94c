"""One search from the goal with the moves undone, then a look-up for each grid.

A grid is kept as the cell of each tile, so that a move is one call of bytes.translate.
"""

import sys


def turning_back(corner: int) -> bytes:
    ring = bytes([corner, corner + 1, corner + 4, corner + 3])
    return bytes.maketrans(ring[1:] + ring[:1], ring)


def main() -> None:
    moves = [turning_back(corner) for corner in (0, 1, 3, 4)]
    cells = bytes(range(9))
    distance: dict[bytes, int] = {}
    layer = {cells}
    depth = 0
    while layer:
        distance.update(dict.fromkeys(layer, depth))
        layer = {grid.translate(move) for grid in layer for move in moves}.difference(distance)
        depth += 1
    tiles = b"".join(sys.stdin.buffer.read().split()[1:])
    grids = (tiles[first : first + 9] for first in range(0, len(tiles), 9))
    places = (b"123456789".translate(bytes.maketrans(grid, cells)) for grid in grids)
    print("\n".join(str(distance[grid]) for grid in places))


main()
