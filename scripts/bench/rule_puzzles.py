"""Puzzles with rules, beside C++ that was written for each problem, and beside CPython."""

import random
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import FEWEST, ROOT, agree, compile_cpp, in_turns, report, run, write

PROBLEMS = {
    rules.parent.name: rules.parent
    for folder in ("problems", "crates/rules/tests/problems")
    for rules in (ROOT / folder).glob("*/rules.py")
}
HERE = Path(__file__).parent
ROUNDS = 7
# The most that the time may be, as a multiple of the rival's.
ARRAYS, HASH_MAP = 3, 1
LEAST_GAIN_ON_CPYTHON = 30
MOST_SECONDS_TO_START = 0.05


@dataclass
class Race:
    """One large case. Its `fields` are in the order of the input, with a line for each group."""

    fields: list[dict[str, object]]
    most_ratio: int
    # The declared range that is too small for this case, if any is.
    widened: str | None = None
    max_distance: int = 10**18
    greatest_cost: int = 1


def grid(side: int, wall_share: float, marks: dict[tuple[int, int], str]) -> tuple[str, ...]:
    """A square with random walls, but none near the marks."""
    rows = [random.choices("#.", [wall_share, 1 - wall_share], k=side) for _ in range(side)]
    for row, column in marks:
        for near in rows[max(row - 2, 0) : row + 3]:
            for place in range(max(column - 2, 0), min(column + 3, side)):
                near[place] = "."
    for (row, column), mark in marks.items():
        rows[row][column] = mark
    return tuple("".join(row) for row in rows)


def labyrinth() -> Race:
    side = 3500
    cells = grid(side, 0.2, {(0, 0): "A", (side - 1, side - 1): "B"})
    return Race([{"n": side, "m": side}, {"grid": cells}], ARRAYS, "1..1000")


def keys() -> Race:
    side = 400
    marks = {(random.randrange(side), random.randrange(side)): mark for mark in "@abcdefABCDEF"}
    return Race([{"n": side, "m": side, "k": 6}, {"grid": grid(side, 0.2, marks)}], ARRAYS, "1..30")


def sokoban() -> Race:
    side = 64
    cells = grid(side, 0.1, {(1, 1): "S", (2, 2): "B", (side - 2, side - 2): "T"})
    return Race([{"n": side, "m": side}, {"grid": cells}], ARRAYS, "1..20")


def patches() -> Race:
    def signs(count: int, kinds: str) -> str:
        chosen = random.sample(range(20), count)
        return "".join(random.choice(kinds) if bug in chosen else "0" for bug in range(20))

    lines = tuple((random.randint(1, 10**4), signs(3, "+-"), signs(3, "+-")) for _ in range(100))
    return Race([{"n": 20, "m": 100}, {"patches": lines}], ARRAYS, greatest_cost=10**4)


def rewrite() -> Race:
    swaps = (("ab", "ba"), ("bc", "cab"), ("ca", "ac"), ("ba", "bc"), ("cb", "a"), ("aa", "cb"))
    ends: dict[str, object] = {"first": "abcabcabcabcab", "last": "z"}
    return Race([ends, {"swaps": swaps}], HASH_MAP, max_distance=10)


def graphslide() -> Race:
    """The pieces cannot be put in order, so every state is reached."""
    edges = tuple((odd, even) for odd in range(1, 10, 2) for even in range(2, 10, 2))
    places = (2, 1, 3, 4, 5, 6, 7, 8)
    return Race([{"m": len(edges)}, {"edges": edges}, {"places": places}], HASH_MAP)


def swapping() -> Race:
    """The grids have different numbers, so every state is reached."""
    a, b = (
        tuple(tuple(first + 6 * row + column for column in range(6)) for row in range(5))
        for first in (1, 2)
    )
    return Race([{"h": 5, "w": 6}, {"a": a}, {"b": b}], HASH_MAP, "2..5")


RACES: list[Callable[[], Race]] = [labyrinth, keys, sokoban, patches, rewrite, graphslide, swapping]


def as_text(value: object, separator: str = "\n") -> str:
    """A field as the input has it. Numbers share a line, and anything larger has its own."""
    if not isinstance(value, tuple):
        return str(value)
    is_one_line = separator == " " or isinstance(value[0], int)
    return (" " if is_one_line else "\n").join(as_text(item, " ") for item in value)


def distance_in(output: str) -> int:
    """The first number of an answer, or -1 if it says that there is no solution."""
    return next((int(word) for word in output.split() if word.isdigit() and word != "0"), -1)


def run_race(name: str, race: Race, work: Path) -> bool:
    problem = Path(shutil.copytree(PROBLEMS[name], work / name))
    if race.widened:
        definition = problem / "problem.toml"
        write(definition, definition.read_text().replace(race.widened, "1..5000"))
    lines = [" ".join(map(as_text, line.values())) + "\n" for line in race.fields]
    case = write(problem / "large.in", "".join(lines))
    constants: dict[str, object] = {
        "MAX_DISTANCE": race.max_distance,
        "GREATEST_COST": race.greatest_cost,
    }
    values = [
        f"{key} = {value!r}\n" for line in [*race.fields, constants] for key, value in line.items()
    ]
    fields = write(problem / "fields.py", "".join(values))

    sources = sorted((HERE / "baseline/rules").glob(f"{name}*.cpp"))
    rivals = [partial(run, [compile_cpp(source, work, "-O2")], work, case) for source in sources]
    # The rivals search from the start alone, so the same is asked of fewest.
    solve = partial(run, [FEWEST, "solve", problem, "-j", "1", "--method", "table"], work, case)
    ours, *theirs = in_turns(ROUNDS, solve, *rivals)
    cpython = run([sys.executable, HERE / "in_cpython.py", fields, problem / "rules.py"], work)
    for other in (*theirs, cpython):
        agree(name, distance_in(ours.output), distance_in(other.output))

    met = report(name, f"{ours.seconds:.3f} s, {ours.mebibytes:.0f} MiB")
    for source, rival in zip(sources, theirs, strict=True):
        ratio = ours.seconds / rival.seconds
        figures = f"{rival.seconds:.3f} s: fewest takes {ratio:.2f}x"
        met &= report(f"  {source.name}", figures, ratio <= race.most_ratio)
    gain = cpython.seconds / ours.seconds
    figures = f"{cpython.seconds:.1f} s: fewest is {gain:.0f}x as fast"
    return report("  CPython", figures, gain >= LEAST_GAIN_ON_CPYTHON) and met


def start_up(work: Path) -> bool:
    """The slowest of all the problems' samples, each solved with an empty cache."""
    times = {}
    for problem in sorted(PROBLEMS.values()):
        solve = partial(run, [FEWEST, "solve", problem, "-j", "1"], work, problem / "samples/1.in")
        times[problem.name] = in_turns(ROUNDS, solve)[0].seconds
    ordered = sorted(times, key=times.__getitem__)
    figures = ", ".join(f"{name} {times[name] * 1000:.0f} ms" for name in ordered)
    return report(
        "a sample from a cold start", figures, max(times.values()) < MOST_SECONDS_TO_START
    )


def speed(work: Path) -> bool:
    met = start_up(work)
    for make_race in RACES:
        random.seed(1)
        met &= run_race(make_race.__name__, make_race(), work)
    return met
