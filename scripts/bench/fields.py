"""Drawing and validating declared input, beside testlib programs for the same jobs."""

import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import FEWEST, ROOT, Run, compile_cpp, in_turns, report, run, write

SIZE = 10**6
ROUNDS = 9
MOST_GROWTH = 12
KINDS = {
    "numbers": '{ list = "n", of = "-10**9..10**9" }',
    "tree": '{ tree = "n" }',
}
# A group's first file has the greatest size, and random values or a random tree.
OPENING = """\
format = 1
title = "Benchmark"
programs = { reference = "nothing.c" }
tests = { group = [{ name = "one", files = 1 }] }
[fields]
"""
# For each of our jobs, those of testlib programs that do as much.
RIVAL_JOBS = {"draw": ["draw"], "validate": ["validate"], "gen": ["draw", "validate"]}
Job = Callable[[], Run]


def our_jobs(work: Path, kind: str, size: int) -> tuple[dict[str, Job], Path]:
    """Each job by its name, and the input that they make or read."""
    problem = work / f"{kind}{size}"
    fields = write(problem / "fields.toml", f'n = "1..{size}"\nitems = {KINDS[kind]}\n')
    write(problem / "problem.toml", OPENING + fields.read_text())
    write(problem / "nothing.c", "int main(void) { return 0; }\n")
    tests = problem / "tests"

    def gen() -> Run:
        shutil.rmtree(tests, ignore_errors=True)
        return run([FEWEST, "gen", problem, "--out", tests, "-j", "1"], work, cold=False)

    # The first run builds the reference, which a setter waits for only once.
    gen()
    jobs: dict[str, Job] = {
        "draw": partial(run, [ROOT / "target/release/examples/draw"], work, fields, cold=False),
        "validate": partial(run, [FEWEST, "validate", problem, tests / "01.in"], work, cold=False),
        "gen": gen,
    }
    return jobs, tests / "01.in"


def race(what: str, job: Job, rival_jobs: list[Job]) -> bool:
    ours, *theirs = in_turns(ROUNDS, job, *rival_jobs)
    rival_seconds = sum(each.seconds for each in theirs)
    ratio = ours.seconds / rival_seconds
    figures = f"{ours.seconds:.3f} s, testlib {rival_seconds:.3f} s: {ratio:.2f}x"
    return report(what, figures, ratio <= 1)


def speed(work: Path, testlib: Path | None = None) -> bool:
    """Measures how the time grows, and with `testlib`, races programs that use that header."""
    build = ["cargo", "build", "--release", "--locked", "-p", "fewest-fields", "--example", "draw"]
    subprocess.run(build, cwd=ROOT, check=True)
    source = Path(__file__).with_name("baseline") / "with_testlib.cpp"
    rival = testlib and compile_cpp(source, work, "-O2", "-include", str(testlib.resolve()))
    met = True
    for kind in KINDS:
        jobs, drawn = our_jobs(work, kind, SIZE)
        larger_jobs, _ = our_jobs(work, kind, 10 * SIZE)
        for name, job in jobs.items():
            if rival:
                rival_jobs: list[Job] = [
                    partial(run, [rival, step, kind, str(SIZE)], work, drawn, cold=False)
                    for step in RIVAL_JOBS[name]
                ]
                met &= race(f"{name} {kind}, {SIZE:,}", job, rival_jobs)
            small, large = in_turns(ROUNDS, job, larger_jobs[name])
            growth = large.seconds / small.seconds
            figures = f"{large.seconds:.3f} s, {large.mebibytes:.0f} MiB: {growth:.1f}x"
            met &= report(f"{name} {kind}, ten times that", figures, growth <= MOST_GROWTH)
    return met
