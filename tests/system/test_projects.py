"""Builds folders and packages that have no recipe."""

import json
import shutil
import subprocess
import zipfile

import pytest
from conftest import DEMO, FIXTURES, answer, in_toolchain, oldgpu, sha256, tar_of, unpack

IDLE = {
    "vanishes(float*)": False,
    "traps(float*)": True,
    "void complains<8>(float*)": True,
    "asserts(float*)": True,
}


@pytest.fixture
def copy(tmp_path):
    return lambda name: shutil.copytree(FIXTURES / "projects" / name, tmp_path / name)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def build(what, cwd, *more, sm="35"):
    (result,) = answer("build", what, "--sm", sm, *more, cwd=cwd)["builds"]
    return cwd / result["artifact"], result["verification"]


def idle_kernels(report):
    return {kernel["name"]: kernel["traps"] for kernel in report["idle_kernels"]}


def recipe_for(folder, files):
    for name, text in files.items():
        (folder / "project" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "project" / name).write_text(text)
    file = answer("init", "./project", cwd=folder)["recipe"]
    return (folder / file).read_text()


def test_a_cmake_project_with_no_install_rule_yields_its_program(copy, tmp_path):
    before = contents(folder := copy("cmake"))
    artifact, report = build("./cmake", tmp_path)
    assert artifact.name == "scale-1.2+cu118.sm35.tar.gz"
    assert (report["verdict"], report["replaced_architectures"]) == ("pass", ["sm_70", "sm_80"])
    assert contents(folder) == before
    program = unpack(artifact, tmp_path / "lab") / "bin/scale"
    assert subprocess.check_output([program], text=True).startswith("status ")

    (lock,) = tmp_path.glob("out/*.lock.json")
    oldgpu("build", "--lock", lock, "--out", tmp_path / "again")
    assert (tmp_path / "again" / artifact.name).read_bytes() == artifact.read_bytes()


def test_a_makefile_for_a_newer_gpu_is_no_plain_pass(copy, tmp_path):
    makefile = copy("make") / "Makefile"
    makefile.write_bytes(b"\xef\xbb\xbf" + makefile.read_bytes().replace(b"\n", b"\r\n"))
    artifact, report = build("./make", tmp_path)
    assert (report["verdict"], idle_kernels(report)) == ("partial", IDLE)
    said = oldgpu("build", "./make", "--sm", "35", cwd=tmp_path).stdout
    assert "sm_80, which the project names, by sm_35" in said
    assert "vanishes(float*) does nothing on sm_35" in said
    assert "but only if" in oldgpu("verify", artifact, "--sm", "35").stdout
    assert "idle kernels" in oldgpu("index", artifact.parent).stderr
    assert "vanishes(float*) does nothing" in (artifact.parent / "index.html").read_text()


def test_idle_kernels_are_found_in_each_instruction_set(copy):
    folder = copy("make")
    targets = " ".join(f"-gencode=arch=compute_{sm},code=sm_{sm}" for sm in (30, 50, 61, 70))
    in_toolchain(folder, f"nvcc {targets} -c gated.cu", "--sm", "30", "--cuda", "11.8")
    for sm in ("30", "50", "61", "70"):
        assert idle_kernels(answer("verify", folder / "gated.o", "--sm", sm)) == IDLE, sm


def test_a_device_function_is_no_idle_kernel_and_neither_is_its_caller(tmp_path):
    source = (
        "__device__ __noinline__ void f() {}\n__device__ void g();\n__global__ void k() { g(); }"
    )
    (tmp_path / "a.cu").write_text(source)
    in_toolchain(tmp_path, "nvcc -arch=sm_35 -dc a.cu")
    assert idle_kernels(answer("verify", tmp_path / "a.o", "--sm", "35")) == {}


def test_thrusts_destructors_are_no_idle_kernel_and_a_long_name_is_as_in_the_source(tmp_path):
    name = "k" * 400
    (tmp_path / "a.cu").write_text(
        "#include <thrust/device_vector.h>\n"
        "void make() { thrust::device_vector<thrust::tuple<long, long>> pairs(9); }\n"
        f"__global__ void {name}(int*) {{}}"
    )
    in_toolchain(tmp_path, "nvcc -arch=sm_35 -c a.cu")
    assert b"gozer" in (tmp_path / "a.o").read_bytes()
    assert idle_kernels(answer("verify", tmp_path / "a.o", "--sm", "35")) == {
        f"{name}(int*)": False
    }


def test_a_package_that_loads_kernels_at_run_time_need_hold_none(copy, tmp_path):
    copy("python")
    artifact, _ = build("./python", tmp_path)
    assert artifact.name.startswith("late_kernels-0.3+cu118.sm35-cp310-")
    assert any(name.startswith("late.") for name in zipfile.ZipFile(artifact).namelist())
    (lock,) = tmp_path.glob("out/*.lock.json")
    pieces = json.dumps(json.loads(lock.read_text())["builds"][0]["tools"])
    assert "w==1.0.0" in pieces and "stubgen" not in pieces
    assert "--force-reinstall" in oldgpu("build", "./python", "--sm", "35", cwd=tmp_path).stdout


def test_a_package_comes_from_the_index_by_its_hash(serve, tmp_path):
    sdist = tar_of({"top/Makefile": b"demo:\n\tnvcc demo.cu -o demo\n", "top/demo.cu": DEMO})
    page = f'<a href="/tiny-2.1.tar.gz#sha256={sha256(sdist)}">tiny-2.1.tar.gz</a>'.encode()

    def respond(request):
        is_file = request.path.endswith(".tar.gz")
        request.send(sdist if is_file else page, headers={"Content-Type": "text/html"})

    index = {"PIP_INDEX_URL": serve(respond) + "/simple/"}
    recipe = tmp_path / answer("init", "pypi:tiny", cwd=tmp_path, env=index)["recipe"]
    assert "tiny==2.1" in recipe.read_text() and sha256(sdist) in recipe.read_text()
    assert "pypi:NAME==VERSION" in oldgpu("plan", "pypi:tiny>2", "--sm", "35", code=2).stderr


def test_init_writes_the_recipe_that_build_would_use(copy, tmp_path):
    copy("cmake")
    recipe = tmp_path / answer("init", "./cmake", cwd=tmp_path)["recipe"]
    assert len(recipe.read_text().splitlines()) <= 12
    plans = [answer("plan", what, "--sm", "35", cwd=tmp_path) for what in ("./cmake", recipe)]
    assert plans[0]["builds"] == plans[1]["builds"]
    assert "exists already" in oldgpu("init", "./cmake", cwd=tmp_path, code=2).stderr

    recipe.write_text(recipe.read_text() + "toolz: []\ncuda_libraries: [cublass]\nenv: [{}]\n")
    error = oldgpu("plan", recipe, "--sm", "35", code=2).stderr
    assert all(word in error for word in ("toolz", "cublass", "set"))


def test_an_extension_is_planned_against_our_pytorch(tmp_path):
    setup = "import torch\nsetup(name='ops', install_requires=['torch>=2,<2.7'])"
    assert "pytorch-extension" in recipe_for(tmp_path, {"setup.py": setup, "a.cu": "__global__"})
    builds = answer("plan", "./project", "--sm", "35", cwd=tmp_path)["builds"]
    assert [(one["recipe"], one["version"]) for one in builds] == [
        ("pytorch", "2.6.0"),
        ("ops", "0"),
    ]


def test_libraries_and_switches_are_worked_out(tmp_path):
    makefile = "".join(f"{name}=0\nifeq ($({name}), 1)\nendif\n" for name in ("GPU", "NO_CUDA"))
    makefile += "FIRST_GPU=0\nFLAGS=-DDEVICE=$(FIRST_GPU)\n"
    files = {"src/Makefile": makefile, "src/a.cu": "#include <cufft.h>\n__global__"}
    recipe = recipe_for(tmp_path, files)
    assert "cuda_libraries: [cufft]" in recipe and "in: src" in recipe
    assert "GPU=1" in recipe and "NO_CUDA" not in recipe and "FIRST_GPU" not in recipe
    assert "gets GPU=1" in oldgpu("plan", "./project", "--sm", "35", cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("options", "turned_on"),
    [
        (("USE_AMD_GPU", "USE_MULTI_GPU", "DYNO_GPU"), ["DYNO_GPU"]),
        (("USE_CUDA", "USE_GPU"), ["USE_CUDA"]),
    ],
)
def test_options_for_other_gpus_stay_off(tmp_path, options, turned_on):
    lists = "".join(f'option({name} "" OFF)\n' for name in options)
    recipe = recipe_for(tmp_path, {"CMakeLists.txt": lists, "a.cu": "__global__"})
    assert [name for name in options if name in recipe] == turned_on


def test_what_an_old_project_takes_for_granted_is_worked_out(tmp_path):
    setup = """
from Cython.Distutils import build_ext
check_call(("cmake", os.environ["CUDA_TOOLKIT_ROOT_DIR"]))
check_call(("make", "-j2"))
"""
    code = "#include <thrust/unique.h>\nthrust::sort(a, b); thrust::unique(a, b);"
    recipe = recipe_for(tmp_path, {"setup.py": setup, "CMakeLists.txt": "numpy", "a.cu": code})
    assert 'CUDA_TOOLKIT_ROOT_DIR: "${cuda}"' in recipe and "Unix Makefiles" in recipe
    assert '"-include thrust/sort.h"' in recipe and '["cython<3", numpy]' in recipe
    assert "to build" not in oldgpu("plan", "./project", "--sm", "35", cwd=tmp_path).stdout


def test_a_makefile_is_for_any_cpu_and_its_install_rule_is_run(tmp_path):
    makefile = """
PREFIX ?= /usr/local
demo:
\tnvcc -Xcompiler -march=native demo.cu -o demo
install: demo
\tinstall -D -t $(DESTDIR)$(PREFIX)/bin demo data.txt
"""
    files = {
        "Makefile": makefile,
        "data.txt": "1 2 3",
        "demo.cu": "#ifdef __AVX__\n#error for this CPU\n#endif\n" + DEMO.decode(),
    }
    recipe_for(tmp_path, files)
    artifact, _ = build("./project", tmp_path)
    assert (unpack(artifact, tmp_path / "lab") / "bin/data.txt").read_text() == "1 2 3"


def test_linker_options_reach_a_makefile_that_ignores_them(tmp_path):
    files = {
        "Makefile": "a:\n\tnvcc -c a.cu\n\tg++ a.o -lcudart -o a\n",
        "a.cu": '__global__ void k(int* x) { *x = 1; }\nextern "C" int answer() { return 42; }\n',
    }
    recipe_for(tmp_path, files)
    with (tmp_path / "project.oldgpu.yaml").open("a") as file:
        file.write('env: [{set: {LDFLAGS: "-pthread -Wl,-z,now,--defsym=main=answer"}}]\n')
    artifact, _ = build("./project.oldgpu.yaml", tmp_path)
    assert subprocess.call([unpack(artifact, tmp_path / "lab") / "bin/a"]) == 42


def test_an_old_python_has_the_headers_that_it_includes(copy):
    include = "-I$(python -c 'import sysconfig; print(sysconfig.get_path(\"include\"))')"
    script = f"echo '#include <Python.h>' | gcc {include} -fsyntax-only -xc -"
    oldgpu("shell", ".", "--sm=35", "--python=3.8", "--", "sh", "-ec", script, cwd=copy("python"))


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("README", "", "no CMakeLists.txt"),
        ("Makefile", "all:\n\tcc a.c\n", "no CUDA code"),
        ("pyproject.toml", "[build-system", "not valid TOML"),
    ],
)
def test_what_cannot_be_built_is_refused_at_once(tmp_path, name, text, says):
    (tmp_path / name).write_text(text)
    assert says in oldgpu("build", ".", "--sm", "35", cwd=tmp_path, code=2).stderr
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_a_step_that_downloads_is_told_that_steps_run_offline(copy, serve, tmp_path):
    with (copy("cmake") / "CMakeLists.txt").open("a") as file:
        file.write(f"file(DOWNLOAD {serve(lambda request: request.send(b''))} a STATUS status)\n")
        file.write('message(FATAL_ERROR "${status}")\n')
    error = oldgpu("build", "./cmake", "--sm", "35", cwd=tmp_path, code=3).stderr
    assert "steps run offline" in error and "oldgpu init ./cmake" in error


def test_the_shell_builds_for_the_target_and_its_programs_start_outside(copy):
    folder = copy("cmake")
    lists = folder / "CMakeLists.txt"
    lists.write_text(lists.read_text().replace("set(CMAKE_CUDA_ARCHITECTURES 70 80)", ""))
    (folder / "demo.cu").write_bytes(DEMO)
    script = "cmake -B b -DUSE_CUDA=ON && cmake --build b && nvcc -cudart shared demo.cu -o demo"
    oldgpu("shell", ".", "--sm", "37", "--", "sh", "-ec", script, cwd=folder)
    oldgpu("verify", folder / "b/libkernels.so", folder / "demo", "--sm", "37")
    assert subprocess.check_output([folder / "b/scale"], text=True).startswith("status ")
    assert "not found" not in subprocess.check_output(["ldd", folder / "demo"], text=True)
