"""The hunt for tests on the shipped puzzles with rules, beside uniformly random tests."""

import json
import os
import random
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import FEWEST, ROOT, compile_cpp, report, run, write

# `gen` may take as long as this many runs of the accepted solution, or this long if that is more.
ACCEPTED_RUNS, LEAST_SECONDS = 300, 30
RANDOM_CASES = 40
LEAST_GREATEST = {"labyrinth": 400_000, "keys": 800, "sokoban": 60, "pots": 180}


def grid(most: int, chars: str, marks: str, more: str = "") -> str:
    """Sizes, cells and the places of the marks are all uniform."""
    while True:
        height, width = random.randint(1, most), random.randint(1, most)
        if height * width >= len(marks):
            break
    cells = random.choices(chars, k=height * width)
    for mark, place in zip(marks, random.sample(range(len(cells)), len(marks)), strict=True):
        cells[place] = mark
    rows = ("".join(cells[start : start + width]) for start in range(0, len(cells), width))
    return f"{height} {width}{more}\n" + "".join(f"{row}\n" for row in rows)


def keys() -> str:
    count = random.randint(1, 6)
    return grid(30, ".#", "@" + "abcdef"[:count] + "ABCDEF"[:count], f" {count}")


def pots() -> str:
    first, second = random.randint(1, 100), random.randint(1, 100)
    return f"{first} {second} {random.randint(1, max(first, second))}\n"


def patches() -> str:
    bugs, count = random.randint(1, 20), random.randint(1, 100)
    lines = [f"{bugs} {count}\n"]
    for _ in range(count):
        needs, does = ("".join(random.choices("+0-", k=bugs)) for _ in range(2))
        lines.append(f"{random.randint(1, 10**4)} {needs} {does}\n")
    return "".join(lines)


def editing() -> str:
    count = random.randint(2, 9)
    return f"{count}\n{' '.join(map(str, random.sample(range(1, count + 1), count)))}\n0\n"


# Each gives an input of one case.
UNIFORM: dict[str, Callable[[], str]] = {
    "labyrinth": lambda: grid(1000, ".#", "AB"),
    "cow": lambda: f"{random.randint(0, 10**5)} {random.randint(0, 10**5)}\n",
    "pots": pots,
    "keys": keys,
    "sokoban": lambda: grid(20, ".#", "SBT"),
    "patches": patches,
    "fire": lambda: "1\n" + grid(1000, ".#F", "J"),
    "editing": editing,
}


def as_json(work: Path, *arguments: str | Path) -> Any:
    """What a command prints with --json, whatever its exit code."""
    environment = os.environ | {"FEWEST_CACHE": str(work / "cache")}
    command = [FEWEST, *arguments, "--json"]
    return json.loads(subprocess.run(command, env=environment, capture_output=True).stdout)


def survivors(audit: Any) -> int:
    return sum(not mutant["caught"] and mutant["differs_on"] > 0 for mutant in audit["mutants"])


def default_plan(name: str, work: Path) -> bool:
    """The greatest answer with no groups, and the time that it takes."""
    problem = Path(shutil.copytree(ROOT / "problems" / name, work / f"{name}-default"))
    definition = problem / "problem.toml"
    write(definition, definition.read_text().split("[tests]")[0])
    tests = work / f"{name}-tests"
    made = run([FEWEST, "gen", problem, "-j", "2", "--out", tests, "--json"], work)
    greatest = max(map(int, json.loads(made.output)["distances"]))

    best_random = 0
    for _ in range(RANDOM_CASES):
        case = write(work / "random.in", UNIFORM[name]())
        distance = as_json(work, "solve", problem, case, "--explain")["cases"][0]["distance"]
        best_random = max(best_random, distance or 0)
    figures = f"{greatest:,}; the best of {RANDOM_CASES} random cases is {best_random:,}"
    least = LEAST_GREATEST.get(name)
    met = report(f"{name}: greatest answer", figures, None if least is None else greatest >= least)

    sources = (problem / "solutions/accepted").glob("*.cpp")
    source = next(source for source in sorted(sources) if source.stem != "function")
    accepted = compile_cpp(source, work, "-O2")
    slowest = max(run([accepted], work, test).seconds for test in tests.glob("*.in"))
    allowed = max(LEAST_SECONDS, ACCEPTED_RUNS * slowest)
    figures = f"{made.seconds:.1f} s of {allowed:.0f} s; the slowest test takes {slowest:.3f} s"
    return report("  gen", figures, made.seconds <= allowed) and met


def shipped_plan(name: str, work: Path) -> bool:
    """The wait before a first verdict, and the audits of the shipped tests and of random ones."""
    # A solution that does not compile is judged once the tests are there.
    broken = write(work / "broken.py", "def")
    waited = run(["sh", "-c", '"$@"; [ $? = 1 ]', "sh", FEWEST, "judge", name, broken], work)
    report("  making the tests to judge", f"{waited.seconds:.1f} s")

    manifest = json.loads((ROOT / "testdata" / name / "manifest.json").read_text())
    cases = sum(test["cases"] for test in manifest["tests"])
    for number in range(cases):
        write(work / f"{name}-random/{number}.in", UNIFORM[name]())
    own = as_json(work, "audit", name)
    uniform = as_json(work, "audit", name, "--tests", work / f"{name}-random")
    caught = sum(mutant["caught"] for mutant in own["mutants"])
    figures = (
        f"{len(own['mutants'])} mistakes, {caught} caught, {survivors(own)} survive; "
        f"{survivors(uniform)} survive {cases} random cases"
    )
    return report("  audit", figures, survivors(own) == 0 and survivors(uniform) > 0)


def strength(work: Path) -> bool:
    met = True
    for name in UNIFORM:
        random.seed(1)
        met &= default_plan(name, work)
        met &= shipped_plan(name, work)
    return met
