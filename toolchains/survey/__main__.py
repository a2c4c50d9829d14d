"""Prints the recipe for a project that has none. It reads the project, and runs none of its code.

survey FOLDER LISTING NAME VERSION PIECE [SHA256]

LISTING is a file with the paths in FOLDER that a build would see, each ended by a zero byte. NAME
and VERSION stand where the project gives none. PIECE is the folder as the recipe is to name it, or
with SHA256 the release that FOLDER was unpacked from.
"""

import os
import sys
from pathlib import Path

import cuda_use
import habits
import native_project
import python_project
from draft import Draft
from source import Refusal, Source


def recognise(source: Source, draft: Draft) -> None:
    if python_project.is_one(source):
        python_project.describe(source, draft)
    else:
        native_project.describe(source, draft)
    cuda_use.describe(source, draft)
    habits.describe(source, draft)


def main(folder: str, listing: str, name: str, version: str, piece: str, pin: str = "") -> None:
    names = os.fsdecode(Path(listing).read_bytes()).split("\0")[:-1]
    draft = Draft(name, version)
    recognise(Source(Path(folder), names), draft)
    if pin:
        draft.name, draft.version = name, version  # The index's word counts.
        origin = {
            "name": "pypi",
            "pieces": [{"pypi": piece, "sha256": pin, "take": {"*": "."}}],
        }
    else:
        origin = {"name": "local", "pieces": [{"folder": piece}]}
    sys.stdout.buffer.write(os.fsencode(draft.as_yaml(origin)))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Refusal as refusal:
        sys.exit(str(refusal))
