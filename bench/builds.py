"""Real builds. Each starts from the usual cache, and first builds there what that lacks."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from commands import nothing_to_do, verifying
from cpu_time import cpu_seconds
from measure import OLDGPU, SM_35, Row, answer, cache_home, compared, output

SM_37 = ("--sm", "37")
DRY_BUILD = Path(__file__).with_name("dry_build.sh").read_text()


def own_cache(folder: Path) -> tuple[str | Path, ...]:
    """oldgpu, with a cache that starts with the usual one's toolchains and objects."""
    (folder / "cache/v1").mkdir(parents=True)
    for area in ("downloads", "pieces", "trees", "ccache"):
        output("cp", "-al", cache_home() / "v1" / area, folder / "cache/v1")
    return ("env", f"OLDGPU_HOME={folder / 'cache'}", OLDGPU)


def would_compile(folder: Path, *request: str) -> tuple[list[str], int]:
    """The objects of a build that ccache cannot supply, and the number of all its objects."""
    oldgpu = own_cache(folder)
    output(*oldgpu, "build", *request, "--out", folder / "out", "--until", "configure")
    lines = output(*oldgpu, "shell", *request, "--", "sh", "-c", DRY_BUILD, cwd=folder).splitlines()
    return [line.split()[1] for line in lines if line.startswith("missing ")], len(lines)


def another_sm(recipe: str, folder: Path, goal: str, most: float) -> Row:
    objects, total = would_compile(folder, recipe, *SM_37)
    kinds = Counter("CUDA" if name.endswith(".cu.o") else "other" for name in objects)
    what = f"Objects that `build {recipe} --sm 37` compiles after sm_35"
    measured = f"**{kinds['CUDA']}** CUDA and **{kinds['other']}** others"
    return Row(what, f"all {total}", measured, goal, 0 < len(objects) <= most * kinds["CUDA"])


def script_by_hand(recipe: str) -> str:
    """The recipe's steps, on a copy of its source and with no compiler cache."""
    lines = [
        "export CC=/oldgpu/gcc/bin/gcc CXX=/oldgpu/gcc/bin/g++ CUDACXX=/oldgpu/cuda/stages/nvcc",
        "export CCACHE_DISABLE=1 PATH=/oldgpu/gcc/bin:$PATH",
        'tar -C "$OLDGPU_SOURCE" --exclude=./build -c . | tar -x',
    ]
    values = {"jobs": "1", "out": "/tmp/out", "tools": "/oldgpu/tools"}
    for step in answer("plan", recipe, *SM_35)["builds"][0]["steps"]:
        words = [re.sub(r"\$\{(\w+)\}", lambda name: values[name[1]], word) for word in step["run"]]
        lines.append(f"(cd {shlex.quote(step.get('in', '.'))} && {shlex.join(words)})")
    return "\n".join(lines)


def clean_build(recipe: str, folder: Path) -> Row:
    build = (OLDGPU, "build", recipe, *SM_35, "--out", folder / "out", "-j", "1")
    output(*build, "--until", "configure")  # This installs the toolchain.
    (folder / "by-hand").mkdir()
    by_hand = (OLDGPU, "shell", recipe, *SM_35, "--", "sh", "-ec", script_by_hand(recipe))
    output(*by_hand[:-3], "true")  # The shell copies the build's folder, once that is idle.
    with ProcessPoolExecutor(2) as pool:
        both = pool.map(cpu_seconds, [(*build, "--no-cache"), by_hand], [None, folder / "by-hand"])
        ours, theirs = both
    beside = "its steps by hand, with no ccache"
    measured = f"{compared(ours, theirs)} of CPU"
    return Row(f"A clean `build {recipe}`", beside, measured, "1.02", ours <= 1.02 * theirs)


def faiss(folder: Path) -> Iterator[Row]:
    yield clean_build("faiss", folder)
    yield nothing_to_do("faiss", folder / "out")
    yield another_sm("faiss", folder / "sm", "no others", 1)


def pytorch(folder: Path) -> Iterator[Row]:
    yield nothing_to_do("pytorch", folder / "out")
    (wheel,) = folder.glob("out/*.whl")
    yield verifying("the torch wheel", wheel, "`unzip -p`", ("unzip", "-p", wheel), 1)
    yield another_sm("pytorch", folder / "sm", "a quarter as many others", 1.25)

    objects, total = would_compile(folder / "python", "pytorch", *SM_35, "--python", "3.11")
    bindings = sum(bool(re.search("torch_python|functorch|nnapi_backend", o)) for o in objects)
    what = "Objects that `build pytorch --python 3.11` compiles after 3.10"
    measured = f"**{bindings}** bindings and **{len(objects) - bindings}** others"
    met = 0 < len(objects) <= 1.25 * bindings
    yield Row(what, f"all {total}", measured, "a quarter as many others", met)
