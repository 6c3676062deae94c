"""The solver against programs written for one puzzle."""

import json
import math
from functools import partial
from itertools import pairwise
from pathlib import Path

from measure import FEWEST, ROOT, Run, agree, compile_cpp, in_turns, puzzle, report, run, write
from tile_puzzles import pancakes

BASELINE = Path(__file__).parent / "baseline"
FLAGS = ["-O3", "-march=native"]


def small(work: Path) -> bool:
    run([FEWEST, "gen", "rotate3x3", "--out", "tests"], work)
    rival = compile_cpp(ROOT / "problems/rotate3x3/solutions/accepted/table.cpp", work, "-O2")
    boards = work / "tests/13.in"
    theirs, ours = in_turns(
        101,
        lambda: run([rival], work, boards),
        lambda: run([FEWEST, "solve", "rotate3x3"], work, boards),
    )
    agree("rotate3x3", ours.output, theirs.output)
    figures = f"{ours.seconds * 1000:.1f} ms against {theirs.seconds * 1000:.1f} ms"
    return report("rotate3x3, 100,000 boards", figures, ours.seconds <= theirs.seconds)


def analyze(work: Path, problem: Path, threads: int) -> Run:
    command = [str(FEWEST), "analyze", str(problem), "--json", "-j", str(threads)]
    return in_turns(3, partial(run, command, work))[0]


def baseline(work: Path, kind: str, rows: int, columns: int) -> Run:
    shape = [f"-D{kind}", f"-DROWS={rows}", f"-DCOLS={columns}"]
    return run([compile_cpp(BASELINE / "table_bfs.cpp", work, *FLAGS, *shape)], work)


def faster(what: str, ours: Run, theirs: Run, target: float) -> bool:
    ratio = theirs.seconds / ours.seconds
    figures = f"{ours.seconds:.2f} s against {theirs.seconds:.1f} s: {ratio:.1f}x"
    return report(what, figures, ratio >= target)


def compare(what: str, ours: Run, theirs: Run, target: float) -> bool:
    layers = [int(line.split()[1]) for line in theirs.output.splitlines()]
    agree(what, json.loads(ours.output)["layers"], layers)
    return faster(what, ours, theirs, target)


def tables(work: Path) -> bool:
    theirs = baseline(work, "PANCAKE", 1, 11)
    single = {count: analyze(work, pancakes(count).problem(work), 1) for count in (10, 11, 12)}
    met = compare("11 pancakes, one thread", single[11], theirs, 3)
    met &= compare(
        "11 pancakes, two threads", analyze(work, pancakes(11).problem(work), 2), theirs, 5
    )

    sliding = puzzle(work, "slide", 'goal = "1 2 3 4/5 6 7 8/9 a b 0"\nmoves = [{slide = "0"}]')
    theirs, ours = baseline(work, "SLIDE", 3, 4), analyze(work, sliding, 2)
    met &= compare("3x4 sliding, two threads", ours, theirs, 5)
    figures = f"{ours.mebibytes:.0f} MiB against {theirs.mebibytes:.0f} MiB"
    met &= report("3x4 sliding, memory", figures, 4 * ours.mebibytes <= theirs.mebibytes)

    each = [it.seconds * 1e9 / math.factorial(count) / (count - 1) for count, it in single.items()]
    figures = ", ".join(f"{it:.2f}" for it in each) + " ns for each board and move"
    return met & report("10, 11, 12 pancakes", figures, all(b <= 2 * a for a, b in pairwise(each)))


def korf(work: Path, listing: Path, earlier: Path | None) -> bool:
    rows = [line.split() for line in listing.read_text().splitlines()]
    boards = write(work / "korf.in", "".join(" ".join(row[:16]) + "\n" for row in rows))
    rules = 'moves = [{slide = "0"}]\n[input]\ncases = "until-eof"\nboard = "line"'
    fifteen = puzzle(work, "korf", f'goal = "0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15"\n{rules}')
    ours = run([FEWEST, "solve", fifteen], work, boards)
    theirs = run([compile_cpp(BASELINE / "ida_manhattan.cpp", work, *FLAGS)], work, boards)
    for answers in (ours, theirs):
        agree("Korf's boards", answers.output.split(), [row[16] for row in rows])
    met = faster("Korf's 100 boards", ours, theirs, 20)
    if earlier:
        released = run([earlier, "solve", fifteen], work, boards)
        agree("Korf's boards", released.output, ours.output)
        met &= faster("Korf's 100 boards, and release 0.1", ours, released, 2)
    return met
