"""Searches breadth first over pairs of a cell and the set of keys held, a bit for each key."""

from collections import deque

KEY_BITS = {letter: 1 << index for index, letter in enumerate("abcdef")}
LOCK_BITS = {letter.upper(): bit for letter, bit in KEY_BITS.items()}


def fewest_steps(cells: str, width: int, all_keys: int) -> int:
    start = cells.index("@")
    seen = {(start, 0)}
    waiting = deque([(start, 0, 0)])
    while waiting:
        cell, keys, steps = waiting.popleft()
        if keys == all_keys:
            return steps
        for neighbour in (cell - width, cell + width, cell - 1, cell + 1):
            mark = cells[neighbour]
            if mark == "#" or LOCK_BITS.get(mark, 0) & ~keys:
                continue
            held = keys | KEY_BITS.get(mark, 0)
            if (neighbour, held) not in seen:
                seen.add((neighbour, held))
                waiting.append((neighbour, held, steps + 1))
    return -1


rows, columns, key_count = map(int, input().split())
wall = "#" * (columns + 2)
walled_grid = wall + "".join(f"#{input()}#" for _ in range(rows)) + wall
print(fewest_steps(walled_grid, len(wall), (1 << key_count) - 1))
