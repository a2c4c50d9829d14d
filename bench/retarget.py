"""Retargeting an official wheel, beside unpacking and packing it."""

from collections.abc import Iterator
from pathlib import Path

from measure import OLDGPU, SM_35, Row, compared, output, peak_megabytes, seconds

PLATFORM = ("--only-binary=:all:", "--platform", "manylinux1_x86_64", "--python-version", "3.10")


def official_wheel(folder: Path) -> Iterator[Row]:
    output("pip", "download", "-q", "--no-deps", *PLATFORM, "-d", folder, "torch==2.0.1")
    (wheel,) = folder.glob("*.whl")
    command = (OLDGPU, "retarget", wheel, *SM_35, "--out")
    memory = peak_megabytes((*command, folder / "first"))
    ours = seconds((*command, folder / "second"))
    repack = 'unzip -q "$1" -d "$2" && cd "$2" && zip -qr ../repacked.zip .'
    theirs = seconds(("sh", "-c", repack, "sh", wheel, folder / "unpacked"))
    yield Row(
        "`retarget` of torch 2.0.1 to sm_35",
        "`unzip` and `zip`",
        f"{compared(ours, theirs)}, in {memory:.0f} MB",
        "0.5, in 1 GiB",
        ours <= theirs / 2 and memory * 1e6 < 2**30,
    )
