"""Running a command and measuring it."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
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
    with open(stdin or os.devnull) as source, tempfile.TemporaryFile("w+") as sink:
        with tempfile.TemporaryFile("w+") as errors:
            started = time.perf_counter()
            process = subprocess.Popen(
                command, cwd=work, env=environment, stdin=source, stdout=sink, stderr=errors
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                errors.seek(0)
                raise SystemExit(f"{command} failed:\n{errors.read()[-2000:]}")
        sink.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, sink.read(), usage.ru_utime + usage.ru_stime)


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
