"""In `oldgpu shell` of a configured build: prints the CPU seconds of 100 objects, both ways."""

import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

from cpu_time import cpu_seconds

BUILD = Path(os.environ["OLDGPU_SOURCE"], "build")
PLAINLY = "export PATH=/oldgpu/gcc/bin:$PATH; "
REAL_COMPILERS = {
    "/oldgpu/bin/ccache ": "",
    "/oldgpu/bin/": "/oldgpu/gcc/bin/",
    "/oldgpu/cuda/bin/nvcc": "/oldgpu/cuda/stages/nvcc",
}


def ninja(*arguments: str) -> str:
    return subprocess.check_output(["ninja", *arguments], cwd=BUILD, text=True)


def precompiled_headers() -> int:
    return len(list(Path(os.environ["TMPDIR"]).glob("precompiled/*.gch")))


def cost(name: str, command: str) -> dict[str, object]:
    plain = command
    for shim, real in REAL_COMPILERS.items():
        plain = plain.replace(shim, real)
    ours = ("env", "CCACHE_RECACHE=1", "sh", "-c", command)
    before = precompiled_headers()
    first = cpu_seconds(ours, BUILD)
    again = cpu_seconds(ours, BUILD) if precompiled_headers() > before else first
    theirs = cpu_seconds(("sh", "-c", PLAINLY + plain), BUILD)
    return {"object": name, "ours": again, "header": first - again, "plain": theirs}


def main() -> None:
    found = re.findall(r"(?m)^(.* -o (\S+[.]o)(?: .*)?)$", ninja("-t", "commands"))
    commands = {name: command for command, name in found}
    sample = random.Random(19).sample(sorted(commands), 100)
    # An object waits for the generated headers of its target.
    ninja(*set(re.findall(r"[|][|] (\S+)", ninja("-t", "query", *sample))))
    print(len(commands))
    for name in sample:
        (BUILD / name).parent.mkdir(parents=True, exist_ok=True)
        line = json.dumps(cost(name, commands[name]))
        print(line, flush=True)
        print(line, file=sys.stderr)


if __name__ == "__main__":
    main()
