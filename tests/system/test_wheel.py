import base64
import csv
import hashlib
import json
import shutil
import subprocess
import sys
import uuid
import zipfile

import pytest
from conftest import CACHE, FIXTURES, ROOT, TOOLS, answer, needs_namespaces, oldgpu, unpack

WHEEL = "pair-1.0+cu118.sm35-py3-none-manylinux2014_x86_64.whl"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    shutil.copytree(FIXTURES / "wheel", folder / "recipes/pair")
    oldgpu("build", "pair", "--sm", "35", "--catalog", folder, "--out", folder / "out")
    return folder


def install(wheel, folder):
    for each in (wheel, *CACHE.glob("v1/downloads/wheels-3.10/nvidia_cuda_runtime_cu11*")):
        with zipfile.ZipFile(each) as files:
            files.extractall(folder)


def test_the_wheel_is_whole_and_true_to_its_tag(built):
    with zipfile.ZipFile(built / "out" / WHEEL) as wheel:
        info = "pair-1.0+cu118.sm35.dist-info"
        record = list(csv.reader(wheel.read(f"{info}/RECORD").decode().splitlines()))
        assert [row[0] for row in record] == wheel.namelist()
        for name, digest, _ in record[:-1]:
            actual = base64.urlsafe_b64encode(hashlib.sha256(wheel.read(name)).digest())
            assert digest == "sha256=" + actual.decode().rstrip("=")
        assert (
            "Requires-Dist: nvidia-cuda-runtime-cu11==11.8.89"
            in wheel.read(f"{info}/METADATA").decode()
        )
        assert json.loads(wheel.read(f"{info}/oldgpu.json"))["targets"] == ["35"]
        assert [name[:18] for name in wheel.namelist() if ".libs/" in name] == [
            "pair.libs/libgomp-"
        ]
        library = wheel.extract("pair/libthrower.so", built / "x")
    search = subprocess.check_output([TOOLS / "patchelf", "--print-rpath", library], text=True)
    assert sorted(search.strip().split(":")) == [
        "$ORIGIN/../nvidia/cuda_runtime/lib",
        "$ORIGIN/../pair.libs",
    ]
    assert (built / "out/constraints.txt").read_text() == "pair==1.0+cu118.sm35\n"


def test_exceptions_cross_on_the_oldest_and_a_new_runtime(built, tmp_path):
    install(built / "out" / WHEEL, tmp_path)
    oldest = next(CACHE.glob("v1/trees/gcc-11.4-*/lib/gcc/*/*/libstdc++-4.8.so"))
    for runtime in (oldest, TOOLS.parent / "lib/libstdc++.so.6"):
        script = (
            "import pair; print(pair.message(), 'stdc++-4.8' in open('/proc/self/maps').read())"
        )
        output = subprocess.check_output(
            [sys.executable, "-c", script], cwd=tmp_path, env={"LD_PRELOAD": runtime}
        )
        assert output.decode() == f"thrown from b, 2.5 {runtime == oldest}\n"


@needs_namespaces
def test_the_wheel_is_reproducible(built, tmp_path):
    arguments = ("build", "pair", "--sm", "35", "--catalog", built, "--out", tmp_path, "--no-cache")
    oldgpu(*arguments, env={"TZ": "America/Lima"}, umask=0o077)
    assert (tmp_path / WHEEL).read_bytes() == (built / "out" / WHEEL).read_bytes()


def test_a_wheel_builds_against_the_one_it_depends_on(built):
    shutil.copytree(built / "recipes/pair", built / "recipes/user")
    recipe = built / "recipes/user/recipe.yaml"
    text = recipe.read_text().replace("name: pair", "name: user")
    text = text.replace(
        "    origins:", "    depends: {pair: {range: '1', because: a test}}\n    origins:"
    )
    text = text.replace("pair/libthrower.so", "pair/libother.so").replace(
        "-Lpair", '"-L${depends}/pair"'
    )
    text = text.replace("import pair;", "import user as pair;")
    recipe.write_text(text)
    (recipe.parent / "source/setup.py").write_text(
        "from setuptools import setup\n"
        "setup(name='user', version='2+a', packages=['user'], package_dir={'user': 'pair'},"
        " package_data={'user': ['*.so']})"
    )
    result = oldgpu("build", "user", "--sm", "35", "--catalog", built, "--out", built / "both")
    assert "pair: thrower" not in result.stderr
    assert (built / "both/constraints.txt").read_text().split() == [
        "pair==1.0+cu118.sm35",
        "user==2+a.cu118.sm35",
    ]
    with zipfile.ZipFile(next((built / "both").glob("user-*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if "thrower" in name]
        assert b"pair==1.0+cu118.sm35" in wheel.read("user-2+a.cu118.sm35.dist-info/METADATA")


@pytest.mark.parametrize("opener", ["libcudart.so.11.0", "libgomp.so.1"], ids=["wheel", "bundled"])
def test_a_name_that_a_library_opens_leads_to_the_builds_library(built, tmp_path, opener):
    shutil.copytree(built / "recipes/pair", tmp_path / "recipes/pair")
    shutil.copytree(ROOT / "toolchains/cuda", tmp_path / "toolchains/cuda")
    missing = f"lib{uuid.uuid4().hex}.so"  # New to the cache, so that it is packaged again.
    with (tmp_path / "toolchains/cuda/11.8.yaml").open("a") as toolkit:
        toolkit.write(f"opens: {{{opener}: [libquadmath.so, {missing}]}}\n")
    result = oldgpu("build", "pair", "--sm", "35", "--catalog", tmp_path, "--out", tmp_path)
    assert f"{opener} opens {missing} at run time" in result.stderr
    install(tmp_path / WHEEL, tmp_path / "site")
    script = (
        "import ctypes, pair; pair.message(); ctypes.CDLL('libquadmath.so').sqrtq;"
        "print(open('/proc/self/maps').read())"
    )
    maps = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path / "site", text=True)
    folders = {line.split("/")[-2] for line in maps.splitlines() if "libquadmath" in line}
    assert folders == {"pair.libs"}


def test_a_bundled_library_brings_the_parts_that_it_opens(project, tmp_path):
    (project.source / "demo.cu").write_text("""
        #include <nvrtc.h>
        __global__ void nothing() {}
        int main() {
          nvrtcProgram program;
          nvrtcCreateProgram(&program, "__global__ void k() {}", nullptr, 0, nullptr, nullptr);
          return nvrtcCompileProgram(program, 0, nullptr);
        }""")
    project.recipe["cuda_libraries"] = ["nvrtc"]
    project.steps[0]["run"] = project.nvcc("${arch}", "-lnvrtc")
    project.build()
    folder = unpack(project.artifact(), tmp_path / "lab")
    subprocess.run([folder / "program"], env={}, check=True)
    assert [part.name for part in folder.glob("lib/*builtins*")] == ["libnvrtc-builtins.so.11.8"]


def test_a_library_that_is_nowhere_is_named(project):
    make = "gcc -shared -xc /dev/null -o libgone.so && "
    make += "nvcc -arch=sm_35 demo.cu -L. -Xlinker --no-as-needed -lgone -o $0/program"
    project.steps[0]["run"] = ["sh", "-c", make, "${out}"]
    assert "program needs libgone.so" in project.build(code=3).stderr


def test_the_configure_and_make_path(tmp_path):
    """Kaldi's recipe on a small project that is as strict. This is no evidence for Kaldi."""
    shutil.copytree(ROOT / "recipes/kaldi", tmp_path / "recipes/kaldi")
    recipe = tmp_path / "recipes/kaldi/recipe.yaml"
    lines = recipe.read_text().replace("disk_gib: 20", "disk_gib: 1").splitlines(keepends=True)
    # tests/real/kaldi.sh runs the checks that need Kaldi's programs.
    needless = ("cuda_libraries", '"${installed}", ')
    recipe.write_text("".join(line for line in lines if not any(map(line.__contains__, needless))))
    build = ("build", "kaldi", "--sm", "35,86", "--catalog", tmp_path, "--out", tmp_path / "out")
    artifact = answer(*build, "--source", FIXTURES / "makefile")["builds"][0]["artifact"]
    moved = unpack(artifact, tmp_path / "moved")
    subprocess.run([moved / "bin/cuda-compiled"], check=True, env={})
    assert b"libcuda.so" not in subprocess.check_output(["ldd", moved / "bin/cuda-compiled"])
    assert list(moved.glob("lib/libstdc++-*"))
    uses = """. "$0"/path.sh; printf '0 1 7 7\\n1\\n' | fstcompile | fstprint
              cd "$0"/egs/yesno/s5; PATH=/usr/bin:/bin; . ./path.sh
              steps/make_mfcc.sh; run.pl; cuda-compiled; fstcompile </dev/null"""
    assert b"0\t1\t7\t7" in subprocess.check_output(["bash", "-ec", uses, moved])

    shutil.copytree(FIXTURES / "makefile", tmp_path / "cpu", symlinks=True)
    configure = tmp_path / "cpu/src/configure"
    configure.write_text(configure.read_text().replace("-x $toolkit/bin/nvcc", "-x /missing"))
    assert "CUDA must be on" in oldgpu(*build, "--source", tmp_path / "cpu", code=3).stderr
