"""Drawing and validating declared input, beside testlib programs for the same jobs."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import FEWEST, Run, compile_cpp, in_turns, report, run, write

SIZE = 10**6
ROUNDS = 9
MOST_GROWTH = 12
KINDS = {
    "numbers": '{ list = "n", of = "-10**9..10**9" }',
    "tree": '{ tree = "n" }',
}
# A group's first file has the greatest size, and random values or a random tree.
DEFINITION = """\
format = 1
title = "Benchmark"
[programs]
reference = "nothing.c"
[fields]
n = "1..{size}"
items = {items}
[[tests.group]]
name = "one"
files = 1
"""


def jobs_of_fewest(work: Path, kind: str, size: int) -> tuple[dict[str, Callable[[], Run]], Path]:
    """Each job by its name, and the input that they write and read. It has been written once."""
    problem = work / f"{kind}{size}"
    write(problem / "problem.toml", DEFINITION.format(size=size, items=KINDS[kind]))
    write(problem / "nothing.c", "int main(void) { return 0; }\n")
    tests = problem / "tests"

    def draw() -> Run:
        shutil.rmtree(tests, ignore_errors=True)
        return run([FEWEST, "gen", problem, "--out", tests, "-j", "1"], work, cold=False)

    def validate() -> Run:
        return run([FEWEST, "validate", problem, tests / "01.in"], work, cold=False)

    # The first run builds the reference, which a setter waits for only once.
    draw()
    return {"draw": draw, "validate": validate}, tests / "01.in"


def speed(work: Path, testlib: Path | None = None) -> bool:
    """Measures how the time grows, and with `testlib`, races programs that use that header."""
    rival = None
    if testlib:
        source = Path(__file__).with_name("baseline") / "with_testlib.cpp"
        rival = compile_cpp(source, work, "-O2", "-include", str(testlib.resolve()))
    met = True
    for kind in KINDS:
        jobs, drawn = jobs_of_fewest(work, kind, SIZE)
        larger_jobs, _ = jobs_of_fewest(work, kind, 10 * SIZE)
        for name, job in jobs.items():
            what = f"{name} {kind}, {SIZE:,}"
            if rival:
                command = [rival, name, kind, str(SIZE)]
                ours, theirs = in_turns(ROUNDS, job, partial(run, command, work, drawn, False))
                ratio = ours.seconds / theirs.seconds
                figures = f"{ours.seconds:.3f} s, testlib {theirs.seconds:.3f} s: {ratio:.2f}x"
                met &= report(what, figures, ratio <= 1)
            small, large = in_turns(ROUNDS, job, larger_jobs[name])
            growth = large.seconds / small.seconds
            figures = f"{large.seconds:.3f} s, {large.mebibytes:.0f} MiB: {growth:.1f}x"
            met &= report(f"{name} {kind}, ten times that", figures, growth <= MOST_GROWTH)
    return met
