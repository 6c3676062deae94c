"""The solver where no table fits: against a contestant's short program, and within limits."""

import itertools
import json
import os
import shutil
import subprocess
from functools import partial
from pathlib import Path

from engine import BASELINE
from measure import FEWEST, Run, agree, compile_cpp, in_turns, report, run
from tile_puzzles import PANCAKES, ROTATIONS, SLIDES, SWAPS, Tiles, lights_out, pancakes

# A forced method that takes this many times as long as the automatic one cannot be the best.
FORCED_PATIENCE = 1.5


def race(work: Path, tiles: Tiles, cases: int, rival: Path, target: float | None) -> bool:
    problem, boards = tiles.problem(work), tiles.random_input(work, cases)
    theirs, ours = in_turns(
        21 if cases <= 100 else 3,
        lambda: run([rival, str(tiles.columns)], work, boards),
        lambda: run([FEWEST, "solve", problem], work, boards),
    )
    agree(tiles.name, ours.output, theirs.output)
    ratio = ours.seconds / theirs.seconds
    figures = f"{ours.seconds * 1000:.1f} ms against {theirs.seconds * 1000:.1f} ms: {ratio:.2f}x"
    return report(f"{tiles.name}, {cases:,} cases", figures, ratio <= target if target else None)


def short_programs(work: Path) -> bool:
    chase = compile_cpp(BASELINE / "chase_lights.cpp", work, "-O2")
    gaps = compile_cpp(BASELINE / "pancake_gaps.cpp", work, "-O2")
    met = True
    for side in (6, 7, 10):
        met &= race(work, lights_out(side), 100, chase, 1)
        race(work, lights_out(side), 10_000, chase, None)
    for count in (14, 20, 30):
        met &= race(work, pancakes(count), 100, gaps, 2)

    idle = in_turns(21, partial(run, [FEWEST, "--version"], work))[0]
    report("starting, and no more", f"{idle.seconds * 1000:.1f} ms")

    row = Tiles("swaps20", range(20), 20, SWAPS)
    solve = partial(run, [FEWEST, "solve", row.problem(work)], work)
    deepest = solve(row.input(work, [range(19, -1, -1)]))
    agree("20 tiles in reverse", deepest.output, "190\n")
    many = solve(row.random_input(work, 1000))
    figures = f"{deepest.seconds * 1000:.1f} ms in reverse, {many.seconds * 1000:.0f} ms for 1,000"
    return met & report("20 adjacent swaps", figures, max(deepest.seconds, many.seconds) < 1)


def generating(work: Path) -> bool:
    met = True
    for sampler, target in ((2, 10), (1, 20)):
        problem = lights_out(5).problem(work, 10, f"[tests]\nsampler = {sampler}")
        analyzed, made = in_turns(
            3,
            partial(run, [FEWEST, "analyze", problem], work),
            partial(run, [FEWEST, "gen", problem, "--out", f"tests{sampler}"], work),
        )
        ratio = made.seconds / analyzed.seconds
        figures = f"{made.seconds:.2f} s against {analyzed.seconds:.2f} s to analyze: {ratio:.1f}x"
        met &= report(f"gen lights5, sampler {sampler}", figures, ratio <= target)
    return met


def memory(work: Path) -> bool:
    """The idle process is the same command on a puzzle of six boards."""
    cells = iter(range(58))
    cycles = [list(itertools.islice(cells, length)) for length in (2, 3, 5, 7, 11, 13, 17)]
    deep = Tiles("deep", range(58), 58, f"{{cycles = {cycles}}}").problem(work, 10)
    lock = Tiles("lock", [0] * 3, 3, "{toggle = [[0, 0]]}", values=100).problem(work, 10)
    wide = Tiles("wide", [*range(1, 256), 0], 16, SLIDES).problem(work, 10, "max-distance = 6")
    tiny = pancakes(3).problem(work, 10)
    met = True
    for command, problem, limit in (("analyze", deep, 150), ("gen", lock, 16), ("audit", wide, 64)):
        idle = run([FEWEST, command, tiny], work).mebibytes
        peak = run([FEWEST, command, problem, "--max-memory", f"{limit}MiB"], work).mebibytes
        figures = f"{peak:.0f} MiB, where {limit} may be used and {idle:.0f} are idle"
        met &= report(f"{command} {problem.name}", figures, peak <= 1.25 * limit + idle)
    return met


def forced(work: Path, problem: Path, boards: Path, method: str, automatic: Run) -> Run | None:
    """The median run of a forced method, or None if it is far slower than the automatic one."""
    seconds = f"{FORCED_PATIENCE * automatic.seconds + 0.05:.2f}"
    command = [str(FEWEST), "solve", str(problem), "--method", method]
    shutil.rmtree(work / "cache", ignore_errors=True)
    with boards.open() as source:
        trial = subprocess.run(
            ["timeout", seconds, *command],
            stdin=source,
            env=os.environ | {"FEWEST_CACHE": str(work / "cache")},
            capture_output=True,
        )
    return None if trial.returncode else in_turns(3, partial(run, command, work, boards))[0]


def choice(work: Path) -> bool:
    """The automatic method against the best forced one."""
    shifts = ", ".join(
        f'{{shift = "{way}", by = 1, both-ways = true}}' for way in ("rows", "columns")
    )
    dominoes = "{toggle = [[0, 0], [0, 1]]}, {toggle = [[0, 0], [1, 0]]}"
    puzzles = [
        Tiles("pancakes", range(11), 11, PANCAKES),
        Tiles("reversals", range(11), 11, '{reverse = "segments"}'),
        Tiles("one-way", range(11), 11, '{shift = "rows", by = 1}, {cycles = [[0, 1]]}'),
        Tiles("slides", range(12), 4, SLIDES),
        Tiles("rotations", range(12), 4, ROTATIONS),
        Tiles("shifts", range(12), 4, shifts),
        Tiles("swaps", range(12), 4, SWAPS),
        Tiles(
            "knights", "1111101111" + "00*11" + "0000100000", 5, '{slide = "*", steps = "knight"}'
        ),
        Tiles("colour-swaps", "a" * 13 + "b" * 12, 5, SWAPS),
        Tiles("colour-rotations", "a" * 15 + "b" * 15, 6, ROTATIONS),
        Tiles("dominoes", [0] * 24, 6, dominoes, values=2),
        lights_out(5),
    ]
    ratios = {}
    for tiles, cases in itertools.product(puzzles, (1, 30, 3000)):
        problem, boards = tiles.problem(work), tiles.random_input(work, cases)
        automatic = in_turns(3, partial(run, [FEWEST, "solve", problem], work, boards))[0]
        best = automatic.seconds
        for method in ("table", "bidirectional", "ida"):
            if other := forced(work, problem, boards, method, automatic):
                agree(f"{tiles.name} by {method}", other.output, automatic.output)
                best = min(best, other.seconds)
        ratios[f"{tiles.name}, {cases:,}"] = automatic.seconds / best
    ranked = sorted(ratios, key=ratios.__getitem__, reverse=True)
    worst = "; ".join(f"{ratios[name]:.2f}x for {name}" for name in ranked[:3])
    figures = f"median {ratios[ranked[len(ranked) // 2]]:.2f}x of {len(ranked)}; worst {worst}"
    return report("the choice of method", figures, ratios[ranked[0]] <= 2)


def knights(work: Path, earlier: Path) -> bool:
    theirs, ours = in_turns(
        3,
        *(
            partial(run, [program, "analyze", "knights", "--json"], work)
            for program in (earlier, FEWEST)
        ),
    )
    agree("knights", json.loads(ours.output)["layers"], json.loads(theirs.output)["layers"])
    ratio = theirs.seconds / ours.seconds
    figures = f"{ours.seconds:.2f} s against {theirs.seconds:.2f} s: {ratio:.1f}x"
    return report("the knights table, and release 0.1", figures, ratio >= 4)
