"""Running a command and measuring it."""

import os
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FEWEST = Path(os.environ.get("FEWEST", ROOT / "target/release/fewest"))
TOOLS = ROOT / "target/tools/bin"
Command = Sequence[str | Path]


@dataclass
class Run:
    seconds: float
    mebibytes: float
    output: str
    cpu_seconds: float


def run(command: Command, work: Path, stdin: Path | None = None, cold: bool = True) -> Run:
    """Runs a command in `work`. A cold run starts with an empty cache."""
    if cold:
        shutil.rmtree(work / "cache", ignore_errors=True)
    environment = os.environ | {"FEWEST_CACHE": str(work / "cache")}
    launcher, usage = work / "launcher", work / "usage"
    if not launcher.exists():
        compile_cpp(Path(__file__).with_name("launcher.cpp"), work, "-O2").rename(launcher)
    with open(stdin or os.devnull) as source, tempfile.TemporaryFile("w+") as sink:
        done = subprocess.run(
            [launcher, usage, *command],
            cwd=work,
            env=environment,
            stdin=source,
            stdout=sink,
            stderr=subprocess.PIPE,
            text=True,
        )
        if done.returncode:
            raise SystemExit(f"{command} failed:\n{done.stderr[-2000:]}")
        seconds, kibibytes, cpu_seconds = map(float, usage.read_text().split())
        sink.seek(0)
        return Run(seconds, kibibytes / 1024, sink.read(), cpu_seconds)


def in_turns(rounds: int, *rivals: Callable[[], Run]) -> list[Run]:
    """Each rival's run of median time. They take turns, so that all meet the same noise."""
    runs = [[rival() for rival in rivals] for _ in range(rounds)]
    medians = []
    for own in zip(*runs, strict=True):
        middle = statistics.median_low(each.seconds for each in own)
        medians.append(next(each for each in own if each.seconds == middle))
    return medians


def compile_cpp(source: Path, work: Path, *flags: str) -> Path:
    program = work / f"{source.stem}{len(list(work.iterdir()))}"
    subprocess.run(["g++", *flags, "-o", program, source], check=True)
    return program


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def puzzle(work: Path, name: str, rest: str) -> Path:
    """Writes a problem. `rest` follows the line [puzzle]."""
    text = f'format = 1\ntitle = "{name}"\n[puzzle]\n{rest}\n'
    return write(work / name / "problem.toml", text).parent


def agree(what: str, left: object, right: object) -> None:
    if left != right:
        raise SystemExit(f"{what}: the answers differ")


def report(what: str, figures: str, is_met: bool | None = None) -> bool:
    mark = {True: "met", False: "MISSED", None: ""}[is_met]
    print(f"{what:<36} {figures}  {mark}".rstrip(), flush=True)
    return is_met is not False
