"""In `oldgpu shell` of a configured build: compiles the objects that it is asked for.

It prints the names of all objects, reads the sample, and then answers each name with CPU seconds.
With the argument `bare`, the compilers run without oldgpu's shims. Every line is JSON.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from cpu_time import cpu_seconds

BUILD = Path(os.environ["OLDGPU_SOURCE"], "build")
BARE_COMPILERS = {
    "/oldgpu/bin/ccache ": "",
    "/oldgpu/bin/": "/oldgpu/gcc/bin/",
    "/oldgpu/cuda/bin/nvcc": "/oldgpu/cuda/stages/nvcc",
}


def ninja(*arguments: str) -> str:
    command = ["ninja", *arguments]
    return subprocess.check_output(command, cwd=BUILD, stdin=subprocess.DEVNULL, text=True)


def precompiled_headers() -> int:
    return len(list(Path(os.environ["TMPDIR"]).glob("precompiled/*.gch")))


def bare_cost(command: str) -> dict[str, float]:
    for shim, real in BARE_COMPILERS.items():
        command = command.replace(shim, real)
    return {"object": cpu_seconds(("sh", "-c", f"PATH=/oldgpu/gcc/bin:$PATH; {command}"), BUILD)}


def our_cost(command: str) -> dict[str, float]:
    uncached = ("env", "CCACHE_RECACHE=1", "sh", "-c", command)
    before = precompiled_headers()
    first = cpu_seconds(uncached, BUILD)
    again = cpu_seconds(uncached, BUILD) if precompiled_headers() > before else first
    return {"object": again, "header": first - again}


def main() -> None:
    cost = bare_cost if sys.argv[1:] == ["bare"] else our_cost
    found = re.findall(r"(?m)^(.* -o (\S+[.]o)(?: .*)?)$", ninja("-t", "commands"))
    commands = {name: command for command, name in found}
    print(json.dumps(sorted(commands)), flush=True)
    sample = commands.keys() & json.loads(input())
    # An object waits for the generated headers of its target.
    ninja(*set(re.findall(r"[|][|] (\S+)", ninja("-t", "query", *sample))))
    for name in map(json.loads, sys.stdin):
        (BUILD / name).parent.mkdir(parents=True, exist_ok=True)
        print(json.dumps(cost(commands[name])), flush=True)


if __name__ == "__main__":
    main()
