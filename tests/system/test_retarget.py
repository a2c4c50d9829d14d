import base64
import csv
import hashlib
import json
import random
import re
import struct
import subprocess
import sys
import zipfile

import pytest
from conftest import DEMO, answer, in_toolchain, oldgpu, sha256, windows_library

SCRIPT = """
library() { out=$1; shift; nvcc -Xcompiler -fPIC -c "$@" -o $out.o; g++ -shared $out.o -o $out.so; }
code() { echo "-gencode=arch=compute_$1,code=$2_$1"; }
library k80 demo.cu $(code 37 sm) $(code 50 sm) $(code 70 sm) -Xfatbin -compress-all
library plain demo.cu $(code 37 sm)
library ptx demo.cu $(code 37 sm) $(code 37 compute)
library k40 demo.cu $(code 35 sm)
library maxwell demo.cu $(code 50 sm) $(code 50 compute)
library cub scan.cu $(code 37 sm) $(code 37 compute)
library spmv spmv.cu $(code 37 sm)
g++ -shared ptx.o -Wl,--no-as-needed libcublas.so.11 -o blas.so
objcopy -O binary -j .nv_fatbin ptx.so fatbins
"""
STAND_INS = r"""
echo 'int cublasCreate() { return 0; }' > cublas.c
gcc -shared cublas.c -o libcublas.so.11 -Wl,-soname,libcublas.so.11
for name in cudnn cufft; do
  echo "extern \"C\" void ${name}Create() {} __global__ void kernel() {}" > $name.cu
  echo "{ global: $name*; local: *; };" > $name.map
  nvcc -Xcompiler -fPIC -c -arch=sm_37 $name.cu
  g++ -shared $name.o -o lib$name.so.9 \
    -Wl,-soname,lib$name.so.9,--default-symver,--version-script=$name.map
done
"""
SCAN = """
#include <cub/device/device_scan.cuh>
void scan(void* room, size_t size, int* x) { cub::DeviceScan::InclusiveSum(room, size, x, x, 9); }
"""
SPMV = """
#include <cub/device/device_spmv.cuh>
void times(void* room, size_t size, float* x, int* i) {
  cub::DeviceSpmv::CsrMV(room, size, x, i, i, x, x, 9, 9, 9);
}
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("code")
    (folder / "demo.cu").write_bytes(DEMO)
    (folder / "scan.cu").write_text(SCAN)
    (folder / "spmv.cu").write_text(SPMV)
    in_toolchain(folder, STAND_INS + SCRIPT)
    return {file.name.removesuffix(".so"): file.read_bytes() for file in folder.iterdir()}


def record_hash(data):
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def wheel_of(folder, members, name="sample", version="1.0", requires=(), platform="linux_x86_64"):
    info = f"{name}-{version}.dist-info"
    headers = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    headers += [f"Requires-Dist: {requirement}" for requirement in requires]
    members = {
        **members,
        f"{info}/METADATA": "\n".join(headers).encode() + b"\n\nAbout it.\n",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nTag: py3-none-{platform}\n".encode(),
    }
    rows = [f'"{path}",{record_hash(data)},{len(data)}\n' for path, data in members.items()]
    members[f"{info}/RECORD"] = "".join([*rows, f"{info}/RECORD,,\n"]).encode()
    path = folder / f"{name}-{version}-py3-none-{platform}.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in members.items():
            entry = zipfile.ZipInfo(member)
            entry.external_attr = (0o100755 if member.endswith(".so") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path


def contents(path):
    """The members of a wheel whose RECORD is right."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    (record,) = [name for name in members if name.endswith("/RECORD")]
    rows = {row[0]: row[1:] for row in csv.reader(members[record].decode().splitlines())}
    hashes = {name: [record_hash(data), str(len(data))] for name, data in members.items()}
    assert rows == {**hashes, record: ["", ""]}
    return members


def retarget(*wheels, sm="35", more=()):
    return answer("retarget", *wheels, "--sm", sm, "--out", wheels[0].parent / "out", *more)[
        "wheels"
    ]


def refusal(*wheels, sm="35", code=1, more=()):
    out = wheels[0].parent / "out"
    result = oldgpu("retarget", *wheels, "--sm", sm, "--out", out, *more, code=code)
    assert not out.exists() or list(out.iterdir()) == []
    return result.stdout + result.stderr


def dumped(folder, data, flags):
    (folder / "dumped.so").write_bytes(data)
    return in_toolchain(folder, f"cuobjdump -all {flags} dumped.so")


def instructions(listing):
    return re.findall(r"/\*[0-9a-f]{4}\*/.*", listing)


@pytest.mark.parametrize("library", ["k80", "plain"])
def test_sm_37_becomes_sm_35_with_the_same_instructions(made, tmp_path, library):
    source = wheel_of(tmp_path, {"sample/lib.so": made[library]})
    before = source.read_bytes()
    (result,) = retarget(source)
    assert (result["method"], result["modules"]) == ("relabel", 1)
    assert result["verification"]["verdict"] == "pass"
    assert result["path"] == str(tmp_path / "out/sample-1.0+cu118.sm35-py3-none-linux_x86_64.whl")
    assert source.read_bytes() == before

    members = contents(result["path"])
    listing = dumped(tmp_path, members["sample/lib.so"], "-sass -elf")
    assert set(re.findall(r"arch = sm_(\d+)", listing)) == {"35"}
    assert "flags = 0x230523" in listing
    original = instructions(dumped(tmp_path, made[library], "-sass -arch sm_37"))
    assert instructions(listing) == original and len(original) > 20
    log = json.loads(members["sample-1.0+cu118.sm35.dist-info/oldgpu-retarget.json"])
    assert log["source"]["sha256"] == sha256(before)
    assert [file["path"] for file in log["rewritten"]] == ["sample/lib.so"]


def test_other_targets_keep_their_code(made, tmp_path):
    (result,) = retarget(wheel_of(tmp_path, {"lib.so": made["k80"]}), sm="35,37,52")
    listing = dumped(tmp_path, contents(result["path"])["lib.so"], "--list-elf")
    assert set(re.findall(r"sm_(\d+)", listing)) == {"35", "50"}


def test_everything_else_is_copied_and_the_result_repeats(made, tmp_path):
    noise = random.Random(1).randbytes(9 << 20)
    members = {
        "sample/lib.so": made["k80"] + noise,
        "sample/k40.so": made["k40"],
        "sample/naïve, \u540d.txt": b"text " * 999,
        "sample-1.0+cu118.data/scripts/tool": b"#!python\n",
    }
    source = wheel_of(tmp_path, members, version="1.0+cu118")
    (result,) = retarget(source)
    new = contents(result["path"])
    assert new["sample/lib.so"].endswith(noise) and new["sample/k40.so"] == made["k40"]
    assert "sample-1.0+cu118.sm35.data/scripts/tool" in new
    with zipfile.ZipFile(source) as old_zip, zipfile.ZipFile(result["path"]) as new_zip:
        for name in list(members)[:3]:
            old_entry, new_entry = old_zip.getinfo(name), new_zip.getinfo(name)
            assert old_entry.external_attr == new_entry.external_attr
            assert (old_entry.compress_size == new_entry.compress_size) == (name != "sample/lib.so")
    (output,) = (tmp_path / "out").iterdir()
    first = output.read_bytes()
    retarget(source)
    assert output.read_bytes() == first
    again = answer("retarget", output, "--sm", "35", "--out", output.parent)["wheels"]
    assert again[0]["method"] == "unchanged" and output.read_bytes() == first


def test_a_file_from_elsewhere_is_never_replaced(made, tmp_path):
    (result,) = retarget(wheel_of(tmp_path, {"lib.so": made["k80"]}))
    first = contents(result["path"])
    other = wheel_of(tmp_path, {"lib.so": made["plain"]})
    stopped = oldgpu("retarget", other, "--sm", "35", "--out", tmp_path / "out", code=2)
    assert "in the way" in stopped.stderr and contents(result["path"]) == first


def test_companions_pins_follow_so_that_pip_installs_them(made, tmp_path):
    base = wheel_of(tmp_path, {"base/lib.so": made["k80"]}, "base", "2.0+cu118")
    vision = wheel_of(
        tmp_path, {"v/lib.so": made["k40"]}, "vision", "1+cu118", ["base (==2.0+cu118)"]
    )
    text = wheel_of(
        tmp_path, {"text.py": b""}, "text", "3", ["vision==1", 'absent==1+a; extra == "x"']
    )
    results = retarget(text, vision, base)
    assert [result["method"] for result in results] == ["pins", "pins", "relabel"]
    assert "absent" in results[0]["warnings"][0]
    pip = [sys.executable, "-I", "-m", "pip", "install", "-q", "--no-index", "--target"]
    subprocess.run([*pip, tmp_path / "site", *(result["path"] for result in results)], check=True)
    metadata = (tmp_path / "site/text-3+sm35.dist-info/METADATA").read_text()
    assert "vision==1+cu118.sm35\n" in metadata and metadata.endswith("\n\nAbout it.\n")


def test_a_windows_wheel(made, tmp_path):
    source = wheel_of(tmp_path, {"a/a.dll": windows_library(made["fatbins"])}, platform="win_amd64")
    for sm, method in (("35", "relabel"), ("30", "lower")):
        (result,) = retarget(source, sm=sm)
        assert result["method"] == method and result["path"].endswith("win_amd64.whl")
        assert contents(result["path"])["a/a.dll"][:512] == windows_library(made["fatbins"])[:512]
        oldgpu("verify", result["path"], "--sm", sm)


def test_ptx_is_lowered_for_sm_30_and_its_driver(made, tmp_path):
    source = wheel_of(tmp_path, {"lib.so": made["ptx"]})
    assert "ld.global.nc" in dumped(tmp_path, made["ptx"], "-ptx")
    (result,) = retarget(source, sm="30", more=("--driver", "460.91"))
    ptx = dumped(tmp_path, contents(result["path"])["lib.so"], "-ptx")
    assert ".target sm_30" in ptx and ".version 7.2" in ptx and "ld.global.nc" not in ptx
    (tmp_path / "out").rename(tmp_path / "first")
    assert "needs driver 450" in refusal(source, sm="30", more=("--driver", "425.31"))


def test_code_that_the_host_tunes_by_its_label_is_refused(made, tmp_path):
    scan = wheel_of(tmp_path, {"lib.so": made["cub"]})
    assert re.search("CUB's kernels.*wrong results", refusal(scan, sm="30"))
    assert "Device" in refusal(wheel_of(tmp_path, {"lib.so": made["spmv"]}, "sparse"))
    assert retarget(scan)[0]["method"] == "relabel"


def test_each_kernel_is_held_to_the_new_limits(made, tmp_path):
    library = bytearray(made["plain"])
    registers = library.index(struct.pack("<BBH", 4, 0x2F, 8)) + 8
    struct.pack_into("<I", library, registers, 256)
    assert "needs 256 registers" in refusal(wheel_of(tmp_path, {"lib.so": bytes(library)}))


def test_what_cannot_be_done_says_why_and_what_to_do_instead(made, tmp_path):
    good = wheel_of(tmp_path, {"lib.so": made["k80"]})
    maxwell = wheel_of(tmp_path, {"lib.so": made["maxwell"]}, "torch", "2.6.0+cu124")
    said = refusal(good, maxwell)
    assert "they are for sm_50" in said and "oldgpu build pytorch --sm 35" in said
    assert "only Kepler's PTX" in refusal(good, sm="30")
    assert "no CUDA code" in refusal(wheel_of(tmp_path, {"a.py": b""}, "pure"))
    assert "libcublas.so.11" in refusal(wheel_of(tmp_path, {"a.so": made["blas"]}, "blas"), sm="30")
    fft = wheel_of(tmp_path, {"lib.so": made["k80"], "libcufft.so.9": made["libcufft.so.9"]}, "fft")
    assert "libcufft.so.9 has no code for sm_35" in refusal(fft)
    result = answer("retarget", maxwell, "--sm", "35", "--out", tmp_path / "out", code=1)
    assert result["wheels"] == [] and result["problems"][0]["code"] == "gpu_too_old"


FRAMEWORK = {
    "torch/__init__.py": b"""
class _C:
    cudnn = True
    _cuda_getArchFlags = lambda: "sm_37 sm_50 sm_70"
    _set_cudnn_enabled = lambda on: setattr(_C, "cudnn", on)
from . import __config__, cuda, version
""",
    "torch/version.py": b"__version__ = '2.6.0+cu118'",
    "torch/__config__.py": b"def show(): return 'NVCC architecture flags: code=sm_37'",
    "torch/cuda/__init__.py": b"import torch",
}


@pytest.mark.parametrize("cudnn", ["serves", "inside", "required"])
def test_a_framework_tells_the_truth_afterwards(made, tmp_path, cudnn):
    members = {**FRAMEWORK, "torch/lib.so": made["k80"]}
    if cudnn == "inside":
        members["torch/libcudnn.so.9"] = made["libcudnn.so.9"]
    pin = "nvidia-cudnn-cu11==" + ("9.1.0.70" if cudnn == "required" else "8.7.0.84")
    (result,) = retarget(wheel_of(tmp_path, members, "torch", "2.6.0+cu118", [pin]))
    assert contents(result["path"]).get("torch/libcudnn.so.9") == members.get("torch/libcudnn.so.9")
    assert ("cudnn.enabled = False" in "".join(result["warnings"])) == (cudnn != "serves")
    script = (
        "import sys; sys.path.insert(0, sys.argv[1]); import torch;"
        "assert torch.__config__.show().endswith('flags: retargeted to sm_35');"
        "print(torch.version.__version__, torch._C._cuda_getArchFlags(), torch._C.cudnn)"
    )
    said = subprocess.check_output([sys.executable, "-I", "-c", script, result["path"]], text=True)
    assert said == f"2.6.0+cu118.sm35 sm_35 {cudnn == 'serves'}\n"


def test_damage_is_exit_2_and_leaves_nothing(made, tmp_path):
    noise = random.Random(2).randbytes(1 << 20)
    whole = wheel_of(tmp_path, {"lib.so": made["k80"], "data": noise}).read_bytes()
    late = whole.index(noise[-5000:-4990])
    for data in (
        b"",
        whole[:-10],
        whole[: len(whole) // 2],
        whole[:late] + b"?" + whole[late + 1 :],
    ):
        source = tmp_path / "sample-1.0-py3-none-linux_x86_64.whl"
        source.write_bytes(data)
        assert source.name in refusal(source, code=2)

    library = bytearray(made["k80"])
    payload = library.index(b"\x50\xed\x55\xba\x01\x00\x10\x00") + 80
    library[payload : payload + 200] = b"\xff" * 200
    assert "lib.so is damaged" in refusal(wheel_of(tmp_path, {"lib.so": bytes(library)}), code=2)
    assert "METADATA" in refusal(source.rename(tmp_path / "other-1-py3-none-any.whl"), code=2)
