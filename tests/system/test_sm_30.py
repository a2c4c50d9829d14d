"""The lowered toolchain, with nvcc 11.8 and driver 470's real assembler."""

import json
import re
import shutil
import struct
import tarfile

import pytest
from conftest import FIXTURES, answer, in_toolchain, needs_namespaces, oldgpu, unpack

LOWERED = ("--sm", "30", "--cuda", "11.8")


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(FIXTURES / "sm_30", tmp_path, dirs_exist_ok=True)
    return tmp_path


def lowered(folder, script):
    return in_toolchain(folder, script, *LOWERED)


def images(listing):
    """What `cuobjdump -lelf -lptx` lists."""
    return sorted(re.findall(r"sm_\d+\.(?:cubin|ptx)", listing))


def runs_on(path, sm):
    return answer("verify", path, "--sm", sm, code=None)["verdict"] == "pass"


@pytest.fixture(scope="module")
def demo_30(tmp_path_factory):
    out = tmp_path_factory.mktemp("demo_30")
    oldgpu("build", "demo", *LOWERED, "--out", out)
    return out


def test_demo_is_built_with_no_patch(demo_30, tmp_path):
    manifest = json.loads((demo_30 / "demo-1.0+cu118.sm30.manifest.json").read_text())
    assert manifest["verification"]["verdict"] == "pass"
    assert manifest["plan"]["builds"][0]["patches"] == []
    tarball = demo_30 / "demo-1.0+cu118.sm30.tar.gz"
    oldgpu("verify", tarball, "--sm", "30", "--driver", "450.80.02")
    oldgpu("verify", tarball, "--sm", "30", "--driver", "440.33", code=1)
    assert runs_on(demo_30 / "oldgpu-probe-cu118.sm30", "30")

    shutil.copy(unpack(tarball, tmp_path / "unpacked") / "bin/demo", tmp_path)
    lowered(tmp_path, "cuobjdump -xelf all demo")
    (cubin,) = (file.read_bytes() for file in tmp_path.glob("*.cubin"))
    (made_by,) = struct.unpack_from("<I", cubin, 20)
    real, _, virtual, _ = cubin[48:52]
    assert (made_by, real, virtual) == (114, 30, 30)
    assert b"sum_squares" in cubin


@needs_namespaces
def test_its_bytes_repeat(demo_30, tmp_path):
    oldgpu("build", "demo", *LOWERED, "--no-cache", "--out", tmp_path)
    for name in ("demo-1.0+cu118.sm30.tar.gz", "oldgpu-probe-cu118.sm30"):
        assert (tmp_path / name).read_bytes() == (demo_30 / name).read_bytes()


def test_what_sm_30_lacks_is_supplied_to_it_alone(folder):
    lowered(
        folder,
        "echo '-gencode arch=compute_30,code=\"sm_30,sm_35,compute_30\"' >gpus;"
        "nvcc -optf gpus --generate-code=arch=compute_53,code=[compute_53,sm_53] -lineinfo"
        " -c intrinsics.cu; cuobjdump -lelf -lptx intrinsics.o >list;"
        "cuobjdump -xptx all intrinsics.o",
    )
    listed = images((folder / "list").read_text())
    assert listed == ["sm_30.cubin", "sm_30.ptx", "sm_35.cubin", "sm_53.cubin", "sm_53.ptx"]
    old, new = (next(folder.glob(f"*sm_{sm}.ptx")).read_text() for sm in (30, 53))
    assert ".version 7.4" in old and "7300;" in old and "7530;" in new
    for instruction in ("ld.global.nc", "shf.l.wrap", "shf.r.clamp", "atom.global.min.s64"):
        assert instruction in new and instruction not in old


def test_thrust_and_cub_compile_for_the_gpu_that_the_host_will_see(folder):
    lowered(folder, "nvcc -arch=sm_30 -cubin algorithms.cu")
    cubin = (folder / "algorithms.cubin").read_bytes()
    assert b"DeviceReduceKernel" in cubin
    assert cubin[50] == 30, "the runtime gives this as a kernel's ptxVersion"


def test_an_instruction_that_cannot_be_lowered_is_named_with_its_kernel(folder):
    # The lowering knows the first to be too new, and only the assembler knows the second.
    for instruction in ("dp4a.s32.s32 %0, %0, %0, %0", "mov.u32 %0, %%aggr_smem_size"):
        (folder / "bad.cu").write_text(
            "__global__ void good(int* x) { *x = 1; }\n"
            f'__global__ void dot(int* x) {{ asm("{instruction};" : "+r"(*x)); }}\n'
        )
        said = lowered(folder, "! nvcc -arch=sm_30 -c bad.cu 2>&1")
        opcode = instruction.split()[0]
        assert re.search(rf"error +: cannot lower '{opcode} .*' for sm_30, in dot\(int\*\)", said)
        assert not (folder / "bad.o").exists()


def test_relocatable_code_is_linked_as_nvlink_would(folder):
    lowered(
        folder,
        """gpus='-gencode=arch=compute_30,code=sm_30 -gencode=arch=compute_50,code=sm_50'
        nvcc $gpus -dc caller.cu; nvcc $gpus -dc callee.cu; ar rc libcallee.a callee.o
        nvcc $gpus -dlink caller.o -L. -lcallee -lcallee -o linked.o
        nvcc $gpus caller.o libcallee.a linked.o -o program; ./program
        cuobjdump -xelf all linked.o
        for sm in 30 50; do
          nvlink --arch=sm_$sm -cpu-arch=X86_64 caller.o libcallee.a -o $sm.cubin \\
            --register-link-binaries=$sm.c
        done
        ! nvcc -arch=sm_30 caller.o -o broken 2>complaint""",
    )
    cubin = next(folder.glob("linked*sm_30.cubin")).read_bytes()
    assert b".text._Z4callPi" in cubin and b".text._Z5twicei" in cubin
    assert (folder / "30.c").read_text() == (folder / "50.c").read_text()
    assert "Undefined reference to '_Z5twicei'" in (folder / "complaint").read_text()
    assert runs_on(folder / "program", "30")


def test_cmake_takes_it_for_an_nvcc_that_knows_30(project):
    shutil.copytree(FIXTURES / "sm_30", project.source, dirs_exist_ok=True)
    project.recipe["arch"] = {"each": "${sm}", "join": ";"}
    project.steps[:] = [
        {"name": "configure", "run": ["cmake", "-B", "b", "-DCMAKE_CUDA_ARCHITECTURES=${arch}"]},
        {"name": "compile", "run": ["cmake", "--build", "b"]},
        {"name": "install", "run": ["cp", "b/program", "${out}"]},
    ]
    project.build("--cuda", "11.8", sm="30")
    assert runs_on(project.artifact(), "30")


def test_it_lists_the_gpu_that_it_was_asked_for(folder):
    # CMake up to 3.22 stops if this list differs from CUDA_ARCHITECTURES.
    listed = lowered(folder, "nvcc --dryrun -arch=sm_30 -c callee.cu 2>&1")
    assert re.findall(r"-arch compute_(\d+)", listed) == ["30"]


def test_hard_coded_gpus_are_replaced_only_when_asked(folder):
    script = """echo '-DKEPT -gencode arch=compute_86,code=sm_86' >options
        compile() { nvcc -arch compute_75 -code=sm_75 --options-file=options -dc callee.cu; }
        log=${CCACHE_STATSLOG%/*}/replaced-architectures.log; rm -f "$log"
        compile; cuobjdump -lelf -lptx callee.o >before; [ ! -e "$log" ]
        export OLDGPU_REPLACE_ARCHS='3.5;3.0'
        nvcc --version >/dev/null
        nvcc -gencode=arch=compute_30,code=sm_30 -gencode=arch=compute_35,code=sm_35 -dc callee.cu
        [ ! -e "$log" ]
        compile; cuobjdump -lelf -lptx callee.o >after
        echo KEPT >kept.cu; nvcc -optf options -E kept.cu | tail -n 1 >kept
        cat "$log" """
    log = lowered(folder, script).splitlines()
    assert {"sm_75.cubin", "sm_86.cubin"} <= set(images((folder / "before").read_text()))
    assert images((folder / "after").read_text()) == ["sm_30.cubin", "sm_35.cubin"]
    assert (folder / "kept").read_text().strip() == "1"
    assert len(log) == 2
    assert re.fullmatch(r"-arch=compute_75 .*sm_86 -> .*sm_30 .*sm_35", log[0])


def test_the_libraries_link_whole_and_get_no_wrong_arguments(project):
    shutil.copytree(FIXTURES / "sm_30", project.source, dirs_exist_ok=True)
    libraries = ["cublas", "cufft", "curand", "cusolver", "cusparse", "nvjpeg", "nvrtc"]
    project.recipe["cuda_libraries"] = libraries
    # Packing the larger ones would take minutes, so those are tried where they were linked.
    script = """export LD_LIBRARY_PATH=$CUDA_HOME/lib64
        nvcc -arch=sm_30 libraries.cu -o large -lcufft -lcusolver -lcusparse -lnvjpeg; ./large
        g++ -shared -fPIC -I$CUDA_HOME/include old_cusolver.cpp -o libcusolver.so.10 \\
          -Wl,-soname,libcusolver.so.10,--default-symver
        LD_PRELOAD=$PWD/libcusolver.so.10 ./large adapted"""
    small = ["nvcc", "${arch}", "bundled.cu", "-lcublas,curand,nvrtc", "-o", "${out}/program"]
    project.steps[:] = [
        {"name": "large", "run": ["sh", "-ec", script]},
        {"name": "small", "run": small},
    ]
    project.recipe["checks"] = [{"name": "runs when unpacked", "run": ["${installed}/program"]}]
    project.build("--cuda", "11.8", sm="30")
    with tarfile.open(project.artifact()) as tar:
        assert [name for name in tar.getnames() if re.search(r"/libnvrtc-\w{8}\.so\.10\.2", name)]
