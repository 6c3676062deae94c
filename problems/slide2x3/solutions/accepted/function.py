"""A bare function that searches from the board, a layer at a time."""

NEIGHBOURS = [(1, 3), (0, 2, 4), (1, 5), (0, 4), (1, 3, 5), (2, 4)]


class Solution:
    def slidingPuzzle(self, board: list[list[int]]) -> int:
        layer = {"".join(str(tile) for row in board for tile in row)}
        seen: set[str] = set()
        depth = 0
        while layer and "123450" not in layer:
            seen |= layer
            layer = {
                now.replace(now[cell], "_").replace("0", now[cell]).replace("_", "0")
                for now in layer
                for cell in NEIGHBOURS[now.index("0")]
            } - seen
            depth += 1
        return depth if layer else -1
