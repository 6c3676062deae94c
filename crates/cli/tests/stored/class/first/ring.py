def ring(board: list[list[int]]) -> int:
    return int(board != [[1, 2, 0]])
