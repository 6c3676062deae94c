"""Benchmarks, each measured side by side with its rival. Exits 1 if a target is missed."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cliffs
import contest
import engine
import fields
import hunting
import judging
import rule_puzzles
from measure import ROOT


def main() -> int:
    suites: dict[str, Callable[[Path], bool]] = {
        "solve": engine.small,
        "tables": engine.tables,
        "short": cliffs.short_programs,
        "choice": cliffs.choice,
        "gen": cliffs.generating,
        "memory": cliffs.memory,
        "judge": judging.overhead,
        "rebuild": judging.rebuilding,
        "contest": contest.scaling,
        "fields": fields.speed,
        "rules": rule_puzzles.speed,
        "hunt": hunting.strength,
    }
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(suites)} (default: all)")
    parser.add_argument("--korf", type=Path, help="a file of 15-puzzle boards with their distances")
    parser.add_argument(
        "--testlib", type=Path, help="testlib.h, to race its programs with [fields]"
    )
    parser.add_argument("--release", type=Path, help="the fewest of release 0.1, to race with it")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(suites):
        parser.error(f"no such suite: {', '.join(unknown)}")
    suites["fields"] = partial(fields.speed, testlib=arguments.testlib)
    chosen = [suites[name] for name in arguments.suites or suites]
    release = arguments.release.resolve() if arguments.release else None
    if release:
        chosen.append(partial(cliffs.knights, earlier=release))
    if arguments.korf:
        chosen.append(partial(engine.korf, listing=arguments.korf, earlier=release))
    if "FEWEST" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    met = True
    for suite in chosen:
        with tempfile.TemporaryDirectory() as work:
            met &= suite(Path(work))
    return 0 if met else 1


raise SystemExit(main())
