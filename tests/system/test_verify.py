import io
import os
import re
import struct
import subprocess
import tarfile
import zipfile

import pytest
from conftest import ROOT, TOOLS, answer, in_toolchain, oldgpu, windows_library

SCRIPT = """
compile() { out=$1; shift; nvcc -Xcompiler -fPIC -Dmain=main_$out "$@" -c demo.cu -o $out.o; }
compile kepler -gencode=arch=compute_35,code=sm_35 -gencode=arch=compute_50,code=sm_50 \\
  -Xfatbin -compress-all
compile volta -gencode=arch=compute_70,code=sm_70 -Dsum_squares=other -Dsquare=other_square
compile ptx -gencode=arch=compute_35,code=compute_35
g++ -shared kepler.o -o libkepler.so
g++ -shared kepler.o volta.o -o libmixed.so
g++ -shared ptx.o -o libptx.so
ar rc libmixed.a kepler.o volta.o
echo 'int f() { return 0; }' | gcc -shared -xc - -o libcpu.so
objcopy -O binary -j .nv_fatbin libmixed.so fatbins
cuobjdump -all --list-elf libmixed.so
"""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("binaries")
    (folder / "demo.cu").write_bytes((ROOT / "recipes/demo/source/demo.cu").read_bytes())
    (folder / "listing").write_text(in_toolchain(folder, SCRIPT))
    return folder


def counts(path, sm, code, *more):
    (file,) = answer("verify", path, "--sm", sm, *more, code=code)["files"]
    return file["modules"], file["targets"][sm]["native"], file["targets"][sm]["ptx"]


def test_counts_agree_with_cuobjdump(files):
    listed = re.findall(r"sm_(\d+)", (files / "listing").read_text())
    for sm in ("35", "50", "70"):
        assert counts(files / "libmixed.so", sm, 1) == (2, listed.count(sm), 0)
    assert counts(files / "libkepler.so", "37", 0) == (1, 1, 0)
    assert counts(files / "libkepler.so", "30", 1) == (1, 0, 0)


def test_ptx_counts_only_if_the_driver_knows_it(files):
    assert counts(files / "libptx.so", "35", 1) == (1, 0, 0)
    assert counts(files / "libptx.so", "61", 1, "--driver", "470.256.02") == (1, 0, 0)
    assert counts(files / "libptx.so", "61", 0, "--driver", "535") == (1, 0, 1)


@pytest.mark.parametrize(
    ("driver", "code"), [("418.87", "driver_too_old"), ("535.54", "driver_too_new")]
)
def test_the_driver_must_fit_too(files, driver, code):
    report = answer("verify", files / "libkepler.so", "--sm", "35", "--driver", driver, code=1)
    assert [problem["code"] for problem in report["problems"]] == [code]
    assert report["needs"]["driver"] == "450.80.02"


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def tarred(data, mode):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as tar:
        entry = tarfile.TarInfo("lib/libmixed.so")
        entry.size = len(data)
        tar.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def test_every_container_gives_the_same_counts(files, tmp_path):
    library = (files / "libmixed.so").read_bytes()
    dll = windows_library((files / "fatbins").read_bytes())
    zstd = subprocess.check_output([TOOLS / "zstd", "-c"], input=tarred(library, "w"))
    for name, data in {
        "a.tar.gz": tarred(library, "w:gz"),
        "a.tar.bz2": tarred(library, "w:bz2"),
        "a.pyd": dll,
    }.items():
        (tmp_path / name).write_bytes(data)
    zipped(tmp_path / "a.conda", {"metadata.json": "{}", "pkg-a.tar.zst": zstd})
    zipped(tmp_path / "linux.whl", {"a/libmixed.so": library, "a/MZ.txt": "MZ is not a program"})
    zipped(tmp_path / "windows.whl", {"a/a.dll": dll})
    zipped(tmp_path / "static.whl", {"a/libmixed.a": (files / "libmixed.a").read_bytes()})
    (tmp_path / "env/lib").mkdir(parents=True)
    (tmp_path / "env/lib/libmixed.so.1").write_bytes(library)
    (tmp_path / "env/lib/libmixed.so").symlink_to("libmixed.so.1")
    (tmp_path / "env/lib/loop").symlink_to("..")
    for path in (files / "libmixed.a", *tmp_path.iterdir()):
        assert counts(path, "35", 1) == (2, 1, 0), path


def test_tables_in_the_middle_of_a_large_stream_are_read_in_another_pass(files, tmp_path):
    library = bytearray((files / "libmixed.so").read_bytes())
    (headers,) = struct.unpack_from("<Q", library, 0x28)
    (names_index,) = struct.unpack_from("<H", library, 0x3E)
    field = headers + 64 * names_index + 24
    offset, size = struct.unpack_from("<QQ", library, field)
    struct.pack_into("<Q", library, field, 20 << 20)
    data = library.ljust(20 << 20, b"\0") + library[offset : offset + size] + bytes(20 << 20)
    assert counts(zipped(tmp_path / "a.whl", {"liba.so": data}), "35", 1) == (2, 1, 0)


def test_no_cuda_code_is_never_a_pass(files):
    assert "CPU-only build" in oldgpu("verify", files / "libcpu.so", "--sm", "35", code=1).stdout


def test_damage_is_exit_2_with_the_name(files, tmp_path):
    library = (files / "libkepler.so").read_bytes()
    start = library.index(b"\x50\xed\x55\xba")
    wheel = zipped(tmp_path / "whole.zip", {"a.so": library, "pad": os.urandom(9999)}).read_bytes()
    damaged = {
        "cut.so": library[: len(library) // 2],
        "header.so": library[:20],
        "entry.so": library[: start + 20] + b"\xff" * 12 + library[start + 32 :],
        "magic.so": library[:start] + b"\1\2\3\4" + library[start + 4 :],
        "cut.dll": windows_library(bytes(4096))[:2000],
        "cut.whl": wheel[:-3000],
        "end.whl": wheel[:-30],
        "cut.tar.gz": tarred(library, "w:gz")[:-400],
        "text.whl": b"<html>Sign in</html>",
        "empty.so": b"",
    }
    for name, data in damaged.items():
        (tmp_path / name).write_bytes(data)
        assert name in oldgpu("verify", tmp_path / name, "--sm", "35", code=2).stderr
    inner = zipped(tmp_path / "inner.whl", {"a/cut.so": damaged["cut.so"]})
    assert "inner.whl/a/cut.so is damaged" in oldgpu("verify", inner, "--sm", "35", code=2).stderr


def test_doctor_sees_a_cpu_only_build_even_with_no_gpu(files, tmp_path):
    for folder in ("torch/lib", "torch-2.6.0+cpu.dist-info"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "torch/lib/libtorch_cpu.so").write_bytes((files / "libcpu.so").read_bytes())
    findings = answer("doctor", "--env", tmp_path, code=1)["findings"]
    assert [finding["code"] for finding in findings] == ["cpu_only_build", "gpu_unknown"]


def test_doctor_scans_an_environment(files, tmp_path):
    site = tmp_path / "lib/python3.10/site-packages"
    for folder in (
        "torch/lib",
        "torch-2.6.0+cu124.dist-info",
        "torchvision-0.20.1.dist-info",
        "torchvision",
    ):
        (site / folder).mkdir(parents=True)
    (site / "torch/lib/libtorch_cuda.so").write_bytes((files / "libmixed.so").read_bytes())
    card = tmp_path / "sys/bus/pci/devices/0000:01:00.0"
    card.mkdir(parents=True)
    for name, value in {"vendor": "0x10de", "device": "0x1024", "class": "0x030200"}.items():
        (card / name).write_text(value + "\n")
    result = answer("doctor", "--env", tmp_path, env={"OLDGPU_SYSFS": tmp_path / "sys"}, code=1)
    assert result["gpus"] == [{"name": "Tesla K40c", "sm": ["35"]}]
    assert {"gpu_too_old", "companion_mismatch"} <= {
        finding["code"] for finding in result["findings"]
    }
    assert result["fixes"][0]["kind"] == "driver"
    assert (
        result["fixes"][-1]["command"] == "oldgpu build pytorch torchvision --sm 35 --python 3.10"
    )
