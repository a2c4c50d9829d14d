"""Times commands side by side."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
OLDGPU = ROOT / "build/oldgpu"
SM_35 = ("--sm", "35")
BARE_PYTHON = (sys.executable, "-I", "-S", "-c", "pass")

Command = Sequence[str | Path]


@dataclass
class Row:
    what: str
    beside: str
    measured: str
    goal: str
    met: bool


Group = Callable[[Path], Iterator[Row]]


def cache_home() -> Path:
    return Path(output(OLDGPU, "cache").splitlines()[0]).parent


def output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True).stdout


def answer(*arguments: str | Path) -> Any:
    return json.loads(output(OLDGPU, *arguments, "--json"))


def seconds(command: Command, code: int = 0, env: Mapping[str, str] | None = None) -> float:
    """The wall time of a command, which must exit with `code`."""
    started = time.perf_counter()
    result = subprocess.run(
        command,
        env={**os.environ, **(env or {})},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    elapsed = time.perf_counter() - started
    if result.returncode != code:
        sys.exit(f"error: {command} exits with {result.returncode}\n{result.stderr.decode()}")
    return elapsed


def side_by_side(ours: Command, theirs: Command, runs: int, code: int = 0) -> tuple[float, float]:
    """Median seconds of each, run turn about, after one turn to warm the page cache."""
    turns = [(seconds(ours, code), seconds(theirs)) for _ in range(runs + 1)][1:]
    return statistics.median(a for a, _ in turns), statistics.median(b for _, b in turns)


def peak_megabytes(command: Command) -> float:
    """The largest resident size among the command's processes."""
    # Through GNU time, because a child forked from here would start as large as this process.
    timed = ["time", "--quiet", "--format", "%M", *command]
    result = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    return int(result.stderr.split()[-1]) * 1024 / 1e6


def duration(value: float) -> str:
    if value < 1:
        return f"{value * 1000:.0f} ms"
    return f"{value:.1f} s" if value < 100 else f"{value:.0f} s"


def compared(ours: float, theirs: float) -> str:
    ratio = f"{ours / theirs:.2f}" if ours > theirs / 10 else f"1/{theirs / ours:.0f}"
    return f"**{ratio}**: {duration(ours)} to {duration(theirs)}"
