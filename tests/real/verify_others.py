#!/usr/bin/env python3
"""Checks `oldgpu verify` on binaries that others built. Usage: verify_others.py FOLDER

It downloads about 8 GB into FOLDER with pip and micromamba, and needs build/oldgpu.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

OLDGPU = Path(__file__).resolve().parents[2] / "build/oldgpu"
FOLDER = Path(sys.argv[1]).resolve()


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def conda(name, *specs):
    if not (FOLDER / name / "conda-meta").exists():
        command = [
            "micromamba",
            "create",
            "-qy",
            "--no-deps",
            "-c",
            "conda-forge",
            "-p",
            FOLDER / name,
        ]
        subprocess.run(
            [*command, *specs], env={**os.environ, "CONDA_OVERRIDE_CUDA": "12.0"}, check=True
        )
    return FOLDER / name


def wheel(requirement, platform, python="3.10"):
    pattern = requirement.replace("-", "_").replace("==", "-") + "-*.whl"
    if not list(FOLDER.glob(pattern)):
        flags = ["--only-binary=:all:", "--platform", platform, "--python-version", python]
        output("pip", "download", "-q", "--no-deps", "-d", FOLDER, *flags, requirement)
    return next(FOLDER.glob(pattern))


def verify(path, sm):
    result = subprocess.run(
        [OLDGPU, "verify", path, "--sm", str(sm), "--json"], stdout=subprocess.PIPE
    )
    return json.loads(result.stdout)


def agrees_with_cuobjdump(cuobjdump, library, sm):
    """The library must have no older cubin of the same major version as `sm`."""
    listing = output(cuobjdump, "-all", "--list-elf", library)
    # cuobjdump 12.6 calls one of cuBLAS's cubins sm_50a, a target that does not exist.
    expected = len(re.findall(rf"\.sm_{sm}a?\.cubin", listing))
    (file,) = verify(library, sm)["files"]
    actual = file["targets"][str(sm)]["native"]
    return (
        f"{library.name} sm_{sm}: {actual} of {file['modules']}; cuobjdump {expected}",
        actual == expected > 0,
    )


def has_verdict(path, sm, code):
    codes = sorted({problem["code"] for problem in verify(path, sm)["problems"]})
    return f"{path.name} sm_{sm}: {', '.join(codes) or 'pass'}", codes == ([code] if code else [])


def results():
    cuda_11 = Path(output(OLDGPU, "toolchain", "install", "11.8").strip())
    cuda_9 = conda("cuda9", "cudatoolkit=9.2")
    cuda_10 = conda("cuda10", "cudatoolkit=10.2")
    cuda_12 = conda("cuda12", "cuda-cuobjdump=12.6", "libcublas=12.6", "libcurand=10.3.7")
    cuda_13 = conda("cuda13", "cuda-cuobjdump=13.0", "libcublas=13.1", "libcurand=10.4.0")
    for dumper, folder, names, targets in (
        (cuda_11, cuda_9 / "lib", ("cublas", "curand"), (30, 50)),
        (cuda_11, cuda_10 / "lib", ("cublas", "curand", "cusolver"), (30, 50)),
        (cuda_11, cuda_11 / "lib64", ("cublas", "cublasLt", "curand", "cusparse"), (35, 50)),
        (cuda_12, cuda_12 / "lib", ("cublas", "curand"), (50, 70)),
        (cuda_13, cuda_13 / "lib", ("cublas", "curand"), (75, 80)),
    ):
        for name in names:
            library = min(folder.glob(f"lib{name}.so.*")).resolve()
            for sm in targets:
                yield agrees_with_cuobjdump(dumper / "bin/cuobjdump", library, sm)

    torch_1 = wheel("torch==1.13.1", "manylinux1_x86_64")
    torch_2 = wheel("torch==2.16.0", "manylinux_2_28_x86_64", "3.12")
    windows = wheel("xgboost==1.7.6", "win_amd64")
    libtorch = conda("cf", "libtorch=2.5.1=cuda118_hb34f2e8_303", "libcudnn=9.10.1.4=h7d33bf5_0")
    kaldi = conda("kaldi", "kaldi=5.5.1112=cuda120h41cae9c_1")
    for path, sm, code in (
        (torch_1, 35, "gpu_too_old"),
        (torch_1, 37, None),
        (torch_2, 61, "gpu_too_old"),
        (torch_2, 86, None),
        (windows, 35, "gpu_too_old"),
        (windows, 52, None),
        (libtorch / "lib/libtorch_cuda.so", 35, None),
        (libtorch, 35, "library_dropped_gpu"),
        (libtorch, 50, None),
        (kaldi, 35, "gpu_too_old"),
        (kaldi, 86, None),
    ):
        yield has_verdict(path, sm, code)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    outcomes = []
    for line, right in results():
        print("ok   " if right else "WRONG", line, flush=True)
        outcomes.append(right)
    print(f"{sum(outcomes)} of {len(outcomes)} right")
    sys.exit(not all(outcomes))
