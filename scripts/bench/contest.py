"""How a contest's time and memory grow, and what a job costs through NATS."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

from measure import FEWEST, Run, agree, in_turns, puzzle, report, run, write

SIZES = (100, 1000)
# A language that costs next to nothing to build and run leaves the judge's own work to be seen.
SETTINGS = """[language.shell]
extensions = ["sh"]
tools = ["sh"]
run = ["{tool}", "{dir}/{entry}"]
"""
JOB_SECONDS = 10


def judge(work: Path, size: int, *flags: str) -> Run:
    shutil.rmtree(work / "out", ignore_errors=True)
    return run([FEWEST, "contest", "swap", f"class{size}", "--out", "out", *flags], work)


def compare(what: str, small: Run, large: Run) -> bool:
    slower, larger = large.seconds / small.seconds, large.mebibytes / small.mebibytes
    figures = f"{small.seconds:.1f} s to {large.seconds:.1f} s: {slower:.1f}x"
    met = report(f"10x the entrants, {what}, time", figures, slower <= 11)
    figures = f"{small.mebibytes:.0f} MiB to {large.mebibytes:.0f} MiB: {larger:.2f}x"
    return met & report(f"10x the entrants, {what}, memory", figures, larger <= 2)


def scaling(work: Path) -> bool:
    os.environ["FEWEST_SETTINGS"] = str(write(work / "settings.toml", SETTINGS))
    puzzle(work, "swap", 'goal = "1 2"\nmoves = [{swap = "orthogonal"}]')
    for size in SIZES:
        for entrant in range(size):
            source = f"# {size} {entrant}\nread a b; echo $((a - {entrant % 2}))\n"
            write(work / f"class{size}/{entrant}/swap.sh", source)
    small, large = in_turns(3, lambda: judge(work, SIZES[0]), lambda: judge(work, SIZES[1]))
    met, scoreboard = compare("local", small, large), (work / "out/scoreboard.csv").read_bytes()

    server = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin") or "nats-server"
    options = f"-js -sd {work}/nats -a 127.0.0.1 -p -1 --ports_file_dir {work}".split()
    started = [subprocess.Popen([server, *options], stderr=subprocess.DEVNULL)]
    try:
        time.sleep(1)
        url = json.loads(next(work.glob("*.ports")).read_text())["nats"][0]
        for name in "ab":
            environment = os.environ | {"FEWEST_CACHE": str(work / name)}
            command = [str(FEWEST), "worker", "--nats", url, "-j", "1"]
            started.append(subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL))
        small, large = (judge(work, size, "--nats", url) for size in SIZES)
    finally:
        for process in started:
            process.terminate()
            process.wait()
    agree("the scoreboard", (work / "out/scoreboard.csv").read_bytes(), scoreboard)
    met &= compare("NATS", small, large)
    # The whole time for each job, the workers' share included, bounds the coordinator's.
    wall, cpu = large.seconds / SIZES[1], large.cpu_seconds / SIZES[1]
    report(
        "a job through NATS", f"{wall * 1000:.1f} ms in all, {cpu * 1000:.1f} ms coordinator CPU"
    )
    report(f"workers fed, at {JOB_SECONDS} s a job", f"at least {JOB_SECONDS / wall:.0f}")
    return met
