"""Puzzles of tiles for the benchmarks, and random inputs for them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import puzzle, write

SWAPS = '{swap = "orthogonal"}'
PANCAKES = '{reverse = "prefixes"}'
SLIDES = '{slide = "0"}'
TOGGLES = '{toggle = "plus"}'
ROTATIONS = '{rotate = "2x2", turn = "clockwise"}'


@dataclass
class Tiles:
    """A puzzle whose goal is `goal` in rows of `columns`. With `values`, its tiles can change."""

    name: str
    goal: Sequence[object]
    columns: int
    moves: str
    values: int = 0

    def problem(self, work: Path, max_cases: int = 100_000, more: str = "") -> Path:
        """Writes the problem. `more` follows the keys of [input]."""
        starts = range(0, len(self.goal), self.columns)
        goal = " / ".join(words(self.goal[start : start + self.columns]) for start in starts)
        lines = [f'goal = "{goal}"', f"moves = [{self.moves}]"]
        if self.values:
            lines.append(f"values = {[str(value) for value in range(self.values)]}")
        lines += ["[output]", 'unreachable = "-1"']
        lines += ["[input]", 'cases = "count"', f"max-cases = {max_cases}", more]
        return puzzle(work, self.name, "\n".join(lines))

    def random_input(self, work: Path, cases: int) -> Path:
        """Writes an input of legal boards, which is the same in every run."""
        chance = random.Random(f"{self.name} {cases}")
        cells = len(self.goal)
        if self.values:
            return self.input(
                work, [chance.choices(range(self.values), k=cells) for _ in range(cases)]
            )
        return self.input(work, [chance.sample(self.goal, cells) for _ in range(cases)])

    def input(self, work: Path, boards: Sequence[Sequence[object]]) -> Path:
        lines = [str(len(boards)), *map(words, boards)]
        return write(work / f"{self.name}.in", "\n".join(lines) + "\n")


def words(tiles: Sequence[object]) -> str:
    return " ".join(map(str, tiles))


def lights_out(side: int) -> Tiles:
    return Tiles(f"lights{side}", [0] * side * side, side, TOGGLES, values=2)


def pancakes(count: int) -> Tiles:
    return Tiles(f"pancakes{count}", range(1, count + 1), count, PANCAKES)
