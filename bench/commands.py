"""The commands that should feel instant."""

from collections.abc import Iterator
from pathlib import Path

from measure import (
    BARE_PYTHON,
    OLDGPU,
    SM_35,
    Command,
    Row,
    compared,
    output,
    peak_megabytes,
    side_by_side,
)

PASTE = """\
PyTorch version: 2.5.1+cu121
GPU 0: Tesla K40c
Nvidia driver version: 470.256.02
Python version: 3.10.12
RuntimeError: CUDA error: no kernel image is available for execution on the device
"""


def beside_python(what: str, command: Command, limit: int, code: int = 0) -> Row:
    ours, python = side_by_side(command, BARE_PYTHON, 21, code)
    met = ours <= limit * python
    return Row(what, "`python3 -I -S -c pass`", compared(ours, python), f"{limit}", met)


def nothing_to_do(recipe: str, folder: Path) -> Row:
    command = (OLDGPU, "build", recipe, *SM_35, "--out", folder)
    return beside_python(f"`build {recipe}` with nothing to do", command, 100)


def verifying(what: str, file: Path, beside: str, theirs: Command, faster: int) -> Row:
    command = (OLDGPU, "verify", file, *SM_35)
    ours, other = side_by_side(command, theirs, 3)
    memory = peak_megabytes(command)
    measured = f"{compared(ours, other)}, in {memory:.0f} MB"
    goal = f"1/{faster}".removesuffix("/1") + ", in 150 MB"
    return Row(
        f"`verify` on {what}", beside, measured, goal, ours * faster <= other and memory < 150
    )


def quick_commands(folder: Path) -> Iterator[Row]:
    toolkit = Path(output(OLDGPU, "toolchain", "install", "11.8").strip())
    library = toolkit / "lib64/libcublasLt.so.11"
    listing = (toolkit / "bin/cuobjdump", "-all", "--list-elf", library)
    yield verifying("cuBLASLt 11.8", library, "`cuobjdump -all --list-elf`", listing, 100)

    yield beside_python("`plan pytorch`", (OLDGPU, "plan", "pytorch", *SM_35), 10)
    yield beside_python("`find onnxruntime`", (OLDGPU, "find", "onnxruntime", "--sm", "61"), 10)
    (folder / "paste").write_text(PASTE)
    yield beside_python(
        "`doctor` on a paste", (OLDGPU, "doctor", "--from", folder / "paste"), 10, 1
    )
    yield nothing_to_do("demo", folder)
