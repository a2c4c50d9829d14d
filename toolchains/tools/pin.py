#!/usr/bin/env python3
"""Solves conda-forge specs and prints the result as pinned pieces for a toolchain file.

Example: toolchains/tools/pin.py gxx=11.4 sysroot_linux-64=2.17
"""

import json
import os
import subprocess
import sys
import tempfile


def solve(specs: list[str]) -> list[dict[str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        command = ["micromamba", "create", "--dry-run", "--json", "--yes"]
        command += ["--prefix", f"{scratch}/env", "--override-channels", "-c", "conda-forge"]
        # The oldest machines that oldgpu serves have glibc 2.17.
        environment = {**os.environ, "CONDA_OVERRIDE_GLIBC": "2.17"}
        result = subprocess.run(
            command + specs, env=environment, stdout=subprocess.PIPE, text=True, check=False
        )
    if result.returncode != 0:
        sys.exit(f"error: cannot solve {' '.join(specs)}\n{result.stdout}")
    packages: list[dict[str, str]] = json.loads(result.stdout)["actions"]["LINK"]
    return packages


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print(f"  # toolchains/tools/pin.py {' '.join(sys.argv[1:])}")
    for package in sorted(solve(sys.argv[1:]), key=lambda package: package["fn"]):
        print(f"  - {{conda: {package['subdir']}/{package['fn']}, sha256: {package['sha256']}}}")


if __name__ == "__main__":
    main()
