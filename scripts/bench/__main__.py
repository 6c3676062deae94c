"""Benchmarks, each measured side by side with its rival. Exits 1 if a target is missed."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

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
        "judge": judging.overhead,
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
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(suites):
        parser.error(f"no such suite: {', '.join(unknown)}")
    suites["fields"] = partial(fields.speed, testlib=arguments.testlib)
    chosen = [suites[name] for name in arguments.suites or suites]
    if arguments.korf:
        chosen.append(partial(engine.korf, listing=arguments.korf))
    if "FEWEST" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    met = True
    for suite in chosen:
        with tempfile.TemporaryDirectory() as work:
            met &= suite(Path(work))
    return 0 if met else 1


raise SystemExit(main())
