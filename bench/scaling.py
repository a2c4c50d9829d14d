"""Time and memory when an input grows tenfold."""

import json
import shutil
import statistics
import tomllib
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import OLDGPU, ROOT, SM_35, Command, Row, output, peak_megabytes, seconds


def catalog(folder: Path, times: int) -> Command:
    """Copies of the built-in recipes, under other names."""
    for copy in range(1, times):
        for recipe in (ROOT / "recipes").iterdir():
            name = f"{recipe.name}{copy}"
            file = shutil.copytree(recipe, folder / "recipes" / name) / "recipe.yaml"
            file.write_text(file.read_text().replace(f"name: {recipe.name}\n", f"name: {name}\n"))
            if (ROOT / "patches" / recipe.name).exists():
                shutil.copytree(ROOT / "patches" / recipe.name, folder / "patches" / name)
    (folder / "recipes").mkdir(exist_ok=True)
    return (OLDGPU, "list", "--catalog", folder)


def wheel(folder: Path, times: int) -> Command:
    toolkit = Path(output(OLDGPU, "toolchain", "install", "11.8").strip())
    with zipfile.ZipFile(folder / "a.whl", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for copy in range(times):
            archive.write(toolkit / "lib64/libcublas.so.11", f"{copy}/libcublas.so.11")
    return (OLDGPU, "verify", folder / "a.whl", *SM_35)


def build_log(folder: Path, times: int) -> Command:
    line = "source.cpp:10:5: warning: unused variable 'x' [-Wunused-variable]"
    recipe = {
        "schema": 1,
        "name": "noisy",
        "summary": "a long log",
        "versions": [{"version": "1", "origins": [{"name": "a", "pieces": [{"folder": "a"}]}]}],
        "arch": {"each": "${sm}"},
        "steps": [
            {"name": "say", "run": ["sh", "-c", 'yes "$0" | head -n $1', line, f"{times}00000"]}
        ],
        "resources": {"memory_per_job_gib": 0.1, "disk_gib": 0.1, "cpu_minutes": 0.1},
        "artifact": {"kind": "tarball", "fatbins": 1},
    }
    shutil.copytree(ROOT / "recipes/demo/source", folder / "recipes/noisy/a")
    (folder / "recipes/noisy/recipe.yaml").write_text(json.dumps(recipe))
    flags = ("--catalog", folder, "--out", folder / "out", "--no-cache", "--until", "say")
    return (OLDGPU, "build", "noisy", *SM_35, *flags)


def paste(folder: Path, times: int) -> Command:
    cases = tomllib.loads((ROOT / "tests/fixtures/pastes.toml").read_text())
    text = "".join(case["text"] for case in cases.values())
    (folder / "paste").write_text(text * (100_000 * times // len(text)))
    return (OLDGPU, "doctor", "--from", folder / "paste")


INPUTS: list[tuple[str, str, Callable[[Path, int], Command], int]] = [
    ("`list` with ten times the recipes", "the built-in ones", catalog, 0),
    ("`verify` on a wheel of ten cuBLASes", "a wheel of one", wheel, 0),
    ("A build log of a million lines", "100,000 lines", build_log, 0),
    ("`doctor` on a 1 MB paste", "100 kB", paste, 1),
]


def tenfold_inputs(folder: Path) -> Iterator[Row]:
    for what, beside, prepare, code in INPUTS:
        costs = []
        for times in (1, 10):
            place = folder / f"{prepare.__name__}{times}"
            place.mkdir()
            command = prepare(place, times)
            memory = peak_megabytes(command)
            costs.append((statistics.median(seconds(command, code) for _ in range(5)), memory))
        time, memory = (large / small for small, large in zip(*costs, strict=True))
        measured = f"**{time:.1f}** in time, **{memory:.1f}** in memory"
        yield Row(what, beside, measured, "10", max(time, memory) <= 10)
