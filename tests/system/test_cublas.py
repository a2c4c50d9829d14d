"""The cuBLAS layer, as the toolchain builds it against the real cuBLAS 11.8 and 10.2."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from conftest import FIXTURES, ROOT, Project, answer, environment, oldgpu, unpack

INVALID, ARCH_MISMATCH, REACHED_A_KERNEL, NOT_SUPPORTED = 7, 8, 13, 15
TOOLCHAINS = {"11": "35", "10": "30"}  # cuBLAS's major version, and the GPU that gets it.


class Toolchain:
    """A recipe that uses cuBLAS, and a folder to run commands in."""

    def __init__(self, folder, major):
        self.folder, self.major, self.sm = folder / "work", major, TOOLCHAINS[major]
        self.project = Project(folder)
        self.project.recipe |= {
            "cuda_libraries": ["cublas"],
            "libraries": [{"name": "openblas-0.3.28"}],
            "tools": [{"conda": ["cmake=3.26", "ninja=1.12"]}],
        }
        shutil.copytree(FIXTURES / "cublas", self.folder / "fixtures")

    def run(self, script):
        shell = self.project.arguments("shell", self.sm)
        return oldgpu(*shell, "--cuda", "11.8", "--", "sh", "-ec", script, cwd=self.folder).stdout

    def exports(self, library, kind="T"):
        lines = self.run(f'nm -D --defined-only "$CUDA_HOME/lib64/{library}"')
        return set(re.findall(rf" {kind} (cublas\w+)", lines))

    def declarations(self, library):
        """cuBLAS keeps the declarations of its functions, for its log."""
        text = self.run(f'strings -n 20 "$CUDA_HOME/lib64/{library}"')
        for alias, meaning in {
            "cublasContext*": "cublasHandle_t",
            "cublasXtContext*": "cublasXtHandle_t",
            "CUstream_st*": "cudaStream_t",
        }.items():
            text = text.replace(alias, meaning)
        return dict(re.findall(r"^[\w *]+ (cublas\w+)(\(.*\))$", text, re.MULTILINE))


@pytest.fixture(scope="module")
def toolchains(tmp_path_factory):
    return {major: Toolchain(tmp_path_factory.mktemp("cublas"), major) for major in TOOLCHAINS}


@pytest.fixture(params=TOOLCHAINS)
def toolchain(request, toolchains):
    return toolchains[request.param]


def test_every_form_of_product_is_right_on_a_stand_in_that_refuses_what_kepler_does(toolchain):
    said = toolchain.run(f"sh fixtures/products.sh {toolchain.major} {toolchain.sm}")
    assert int(re.fullmatch(r"(\d+) products are right\n", said)[1]) > 10_000


def test_every_way_of_linking_gets_the_layer(toolchain):
    # 10.2 itself needs libstdc++, which a link as C finds through the build's LDFLAGS.
    script = "sh fixtures/links.sh" + (" $LDFLAGS" if toolchain.major == "10" else "")
    uses = dict(line.split() for line in toolchain.run(script).splitlines())
    assert len(uses) == 9
    assert set(uses.values()) == {f"cublasGemmEx@OLDGPU_11_ON_{toolchain.major}"}


def test_what_the_real_library_refuses_gets_as_far_as_a_kernel(toolchain):
    toolchain.run(
        'mkdir real; cd "$CUDA_HOME/lib64"; cp liboldgpu_blas.so libcublas*.so.1? "$OLDPWD/real"'
    )
    real = toolchain.folder / "real"
    libraries = [real / "liboldgpu_blas.so", real / f"libcublas.so.{toolchain.major}"]
    printed = subprocess.check_output(
        [sys.executable, FIXTURES / "cublas/no_gpu.py", *libraries], env=environment(), timeout=60
    )
    shutil.rmtree(real)
    expected = dict.fromkeys(["real GemmEx", "real Hgemm", "unknown types"], ARCH_MISMATCH)
    expected |= dict.fromkeys(["float32", "float64", "complex"], REACHED_A_KERNEL)
    if toolchain.major == "10":
        expected |= {
            "float16": REACHED_A_KERNEL,
            "Hgemm": REACHED_A_KERNEL,
            "real modes": [0, 0] + [INVALID] * 5,
            "modes": [0] * 6 + [INVALID],
            "workspace": 0,
            "sm counts": [0, NOT_SUPPORTED, INVALID],
            "name": "CUBLAS_STATUS_ARCH_MISMATCH",
            "Lt": NOT_SUPPORTED,
            "bfloat16 vectors": [INVALID] * 4 + [NOT_SUPPORTED] * 5,
        }
    assert json.loads(printed) == expected


def test_nothing_that_10_2_lacks_or_declares_differently_gets_past_the_bridge(toolchains):
    new, old = toolchains["11"], toolchains["10"]
    headers = old.run('cd "$CUDA_HOME/include"; cat cublas*.h')
    promised = new.exports("libcublas.so.11") | new.exports("libcublasLt.so.11")
    promised &= set(re.findall(r"\w+", headers))
    passed_on = promised - old.exports("liboldgpu_blas.so")
    assert len(passed_on) > 400
    assert passed_on <= old.exports("liboldgpu_blas.so", kind="W")
    assert passed_on <= old.exports("libcublas.so.10") | old.exports("libcublasLt.so.10")

    now, then = new.declarations("libcublas.so.11"), old.declarations("libcublas.so.10")
    assert now["cublasGemmEx"] != then["cublasGemmEx"]
    compared = passed_on & now.keys() & then.keys()
    assert {name: now[name] for name in compared} == {name: then[name] for name in compared}

    # The rest keep no declaration: the first API, frozen since CUDA 4, and these.
    first_api = set(re.findall(r"\w+", old.run('cat "$CUDA_HOME/include/cublas.h"')))
    assert passed_on - compared - first_api == {
        "cublasGetCudartVersion",
        "cublasGetVersion_v2",
        "cublasGetLoggerCallback",
        "cublasSetLoggerCallback",
        "cublasLoggerConfigure",
        "cublasLtCreate",
        "cublasLtDestroy",
        "cublasLtGetCudartVersion",
        "cublasLtGetProperty",
        "cublasLtGetVersion",
    }


@pytest.mark.parametrize(
    ("sm", "libraries", "has_layer"),
    [
        ("52", ["cublas"], True),
        ("35,86", ["cublas"], True),
        ("61", ["cublas"], False),
        ("35", [], False),
    ],
)
def test_only_a_build_that_needs_the_layer_gets_it(project, sm, libraries, has_layer):
    project.recipe["cuda_libraries"] = libraries
    assert ("kepler/cublas" in json.dumps(answer(*project.arguments("plan", sm)))) == has_layer


def test_a_copy_of_a_toolkits_file_still_finds_the_layer(project):
    shutil.copytree(ROOT / "toolchains/cuda", project.catalog / "toolchains/cuda")
    project.recipe["cuda_libraries"] = ["cublas"]
    assert "kepler/cublas" in json.dumps(answer(*project.arguments("plan")))


def test_a_packaged_program_finds_the_layer_and_the_renamed_10_2(project, tmp_path):
    shutil.copy(FIXTURES / "cublas/caller.c", project.source)
    project.recipe["cuda_libraries"] = ["cublas"]
    link = ["nvcc", "${arch}", "caller.c", "-lcublas", "-o", "${out}/caller"]
    project.steps.append({"name": "link", "run": link})
    project.build("--cuda", "11.8", sm="30")
    subprocess.run([unpack(project.artifact(), tmp_path / "unpacked") / "caller"], check=True)
