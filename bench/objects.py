"""A seeded sample of PyTorch's objects, compiled with oldgpu's shortcuts and without."""

import json
import random
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

from measure import OLDGPU, SM_35, Row, compared, output


class Compiler:
    """sample_objects.py, in the shell of one build of PyTorch."""

    def __init__(self, folder: Path, shortcuts: str, *arguments: str) -> None:
        request = ("pytorch@2.6.0", *SM_35, "--set", f"shortcuts={shortcuts}")
        output(OLDGPU, "build", *request, "--out", folder / "out", "--until", "configure")
        shell = (
            str(OLDGPU),
            "shell",
            *request,
            "--",
            "python",
            "-B",
            "sample_objects.py",
            *arguments,
        )
        self.process = Popen(shell, cwd=folder, stdin=PIPE, stdout=PIPE, text=True)
        self.objects: list[str] = self.read()

    def send(self, value: object) -> None:
        print(json.dumps(value), file=self.process.stdin, flush=True)

    def read(self) -> Any:
        assert self.process.stdout
        return json.loads(self.process.stdout.readline())

    def cost(self, name: str) -> dict[str, float]:
        if name not in self.objects:
            return {"object": 0, "header": 0}
        self.send(name)
        return dict(self.read())

    def close(self) -> None:
        self.process.communicate()


def sample(folder: Path) -> Iterator[Row]:
    for script in ("sample_objects.py", "cpu_time.py"):
        shutil.copy(Path(__file__).with_name(script), folder)
    with closing(Compiler(folder, "off", "bare")) as bare, closing(Compiler(folder, "on")) as quick:
        names = random.Random(19).sample(bare.objects, 100)
        bare.send(names)
        quick.send(names)
        ours = theirs = 0.0
        for name in names:
            new, old = quick.cost(name), bare.cost(name)
            print(f"{new['object']:6.1f} s to {old['object']:6.1f} s: {name}", file=sys.stderr)
            # A header is precompiled once for the whole build.
            ours += new["object"] + new["header"] * len(names) / len(bare.objects)
            theirs += old["object"]
    what = f"{len(names)} of PyTorch's {len(bare.objects)} objects, with an empty cache"
    beside = "`--set shortcuts=off` and the bare compilers"
    yield Row(what, beside, f"{compared(ours, theirs)} of CPU", "0.75", ours <= 0.75 * theirs)
