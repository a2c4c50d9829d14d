"""Prints a Markdown table of oldgpu's speed, each row beside its yardstick."""

import argparse
import sys
import tempfile
from pathlib import Path

import builds
import commands
import install
import objects
import retarget
import scaling
from measure import Group, cache_home

GROUPS: dict[str, Group] = {
    "commands": commands.quick_commands,
    "scaling": scaling.tenfold_inputs,
    "install": install.toolkit,
    "retarget": retarget.official_wheel,
    "faiss": builds.faiss,
    "objects": objects.sample,
    "pytorch": builds.pytorch,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)} (default: all)")
    names: list[str] = parser.parse_args().groups or list(GROUPS)
    if unknown := set(names) - set(GROUPS):
        parser.error(f"there is no group {', '.join(unknown)}")

    print("| What | Beside | Measured | Goal | Met |\n|---|---|---|---|---|")
    missed = False
    cache_home().mkdir(parents=True, exist_ok=True)
    for name in names:
        with tempfile.TemporaryDirectory(prefix="bench-", dir=cache_home()) as folder:
            for row in GROUPS[name](Path(folder)):
                cells = (row.what, row.beside, row.measured, row.goal, "yes" if row.met else "no")
                print(f"| {' | '.join(cells)} |", flush=True)
                missed |= not row.met
    sys.exit(missed)


if __name__ == "__main__":
    main()
