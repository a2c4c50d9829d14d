"""What is built is what was hashed."""

import json
import os
import random
import shutil
import tarfile
import uuid
from pathlib import Path

import pytest
from conftest import CACHE, answer, link_or_copy, needs_namespaces, oldgpu, sha256, wait_until

KERNEL = """
#include <value.h>
#include "linked.h"
#if __has_include("optional.h")
#define OPTIONAL 1
#else
#define OPTIONAL 0
#endif
#ifndef __CUDA_ARCH__
#include "host.h"
int host() { return HOST; }
#endif
__global__ void k(int* p) {
#if __CUDA_ARCH__ == 350
#include "first_gpu.h"
#elif defined(__CUDA_ARCH__)
#include "last_gpu.h"
#endif
  p[1] = VALUE + LINKED + OPTIONAL + APPENDED + FLAG;
}
"""
PLAIN = """
#include <plain.h>
#include <library.h>
#if __has_include("plain_optional.h")
int optional;
#endif
int plain() { return PLAIN + LIBRARY; }
"""
PATCH = """diff --git a/patched b/patched
new file mode 100644
--- /dev/null
+++ b/patched
@@ -0,0 +1 @@
+{}
"""


class Inputs:
    """A build with an input of every kind. Each `change_` method gives one of them a new value."""

    def __init__(self, project, folder):
        self.project, self.outside, self.flags, self.sm = project, folder / "outside.h", [], "35,50"
        self.write("k.cu", KERNEL)
        self.write("plain.cpp", PLAIN)
        self.write("far/value.h", "#define VALUE 0")
        self.write("far/plain.h", "#define PLAIN 0")
        self.write("near/other", "")
        self.write("tool", "")
        (project.source / "linked.h").symlink_to(self.outside)
        self.variables = {"NVCC_APPEND_FLAGS": "-DAPPENDED=0"}
        project.recipe["options"] = [{"name": "tune", "values": ["off", "on"], "about": "a test"}]
        tuned = {"NVCC_PREPEND_FLAGS": "-Xptxas=-O0"}
        project.recipe["env"] += [
            {"set": self.variables},
            {"when": {"options": {"tune": "on"}}, "set": tuned},
        ]
        project.recipe["patches"] = [{"file": "a.patch", "because": "a test"}]
        project.recipe["libraries"] = [{"pieces": [{"folder": "library"}]}]
        self.nvcc = [
            "nvcc",
            "${arch}",
            "-Inear",
            "-Ifar",
            "-MD",
            "-MF",
            "k.d",
            "-c",
            "k.cu",
            "-o",
            "${out}/k.o",
            "-DFLAG=0",
        ]
        gxx = [
            "g++",
            "-Inear",
            "-Ifar",
            "-I${libraries}",
            "-MD",
            "-c",
            "plain.cpp",
            "-o",
            "${out}/plain.o",
        ]
        project.steps[:] = [
            {"name": "cuda", "run": self.nvcc},
            {"name": "plain", "run": gxx},
            {
                "name": "script",
                "run": ["sh", "${recipe}/script.sh", "${recipe}/data.bin", "${out}"],
            },
        ]
        for name in (
            "host_pass",
            "first_gpu_pass",
            "last_gpu_pass",
            "linked_header",
            "patch",
            "script",
            "data",
            "library",
        ):
            getattr(self, "change_" + name)(0)

    def write(self, name, text):
        file = self.project.source / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text + "\n")

    def change_host_pass(self, value):
        self.write("host.h", f"#define HOST {value}")

    def change_first_gpu_pass(self, value):
        self.write("first_gpu.h", f"*p = {value};")

    def change_last_gpu_pass(self, value):
        self.write("last_gpu.h", f"*p = {value};")

    def change_hidden_header(self, value):
        self.write("near/value.h", f"#define VALUE {value}")

    def change_hidden_plain_header(self, value):
        self.write("near/plain.h", f"#define PLAIN {value}")

    def change_optional_header(self, _):
        self.write("optional.h", "")

    def change_optional_plain_header(self, _):
        self.write("plain_optional.h", "")

    def change_linked_header(self, value):
        self.outside.write_text(f"#define LINKED {value}\n")

    def change_execute_bit(self, _):
        (self.project.source / "tool").chmod(0o755)

    def change_empty_folder(self, value):
        (self.project.source / f"empty{value}").mkdir()

    def change_patch(self, value):
        self.write("../../../patches/sample/a.patch", PATCH.format(value).strip())

    def change_script(self, value):
        self.write(
            "../script.sh",
            f'echo {value} >"$2/said"; cp patched tool "$1" "$2"; ls -d */ >"$2/folders"',
        )

    def change_data(self, value):
        (self.project.folder / "data.bin").write_bytes(b"\x01" + b"\r" * bool(value) + b"\n\x02")

    def change_library(self, value):
        self.write("../library/library.h", f"#define LIBRARY {value}")

    def change_variable(self, value):
        self.variables["NVCC_APPEND_FLAGS"] = f"-DAPPENDED={value}"

    def change_option(self, _):
        self.flags = ["--set", "tune=on"]

    def change_step(self, value):
        self.nvcc[-1] = f"-DFLAG={value}"

    def change_target(self, _):
        self.sm = "35,52"

    def build(self, *more):
        """The artifact's bytes, and its files but for the one that lists the inputs."""
        shutil.rmtree(self.project.out, ignore_errors=True)
        self.project.build(*self.flags, *more, sm=self.sm)
        with tarfile.open(self.project.artifact()) as tar:
            files = {Path(m.name).name: (m.mode, sha256(tar.extractfile(m).read())) for m in tar}
        del files["oldgpu.json"]
        return sha256(self.project.artifact().read_bytes()), files


@needs_namespaces
def test_after_any_one_change_the_cache_gives_the_bytes_of_a_fresh_build(project, tmp_path):
    chance = random.Random(18)
    inputs = Inputs(project, tmp_path)
    changes = sorted(name for name in vars(Inputs) if name.startswith("change_"))
    chance.shuffle(changes)
    before = inputs.build()
    for name in changes:
        getattr(inputs, name)(chance.randrange(1, 1000))
        cached = inputs.build()
        assert cached[1] != before[1], name
        assert cached == inputs.build("--no-cache"), name
        before = cached


def test_a_file_that_only_a_sub_tool_reads_is_never_stale(project):
    (project.source / "k.cu").write_text("__global__ void k(int* p) { *p = p[1] * 3; }\n")
    (project.source / "a.S").write_text('.include "value"\n')
    (project.source / "b.c").write_text('asm(".include \\"value\\"");\n')
    (project.source / "c.c").write_text('asm(".inc" "bin \\"value\\"");\n')
    (project.source / "d.c").write_text('asm(".long VALUE");\n')
    project.shell_step("""
        for n in 0 3; do
          mkdir $n
          echo .long $n >value; echo -O$n >level; echo --defsym VALUE=$n >symbols
          for source in a.S b.c c.c; do gcc -c $source -o x.o; mv x.o $n/$source; done
          gcc -Wa,@symbols -c d.c; mv d.o $n
          nvcc -Xptxas --options-file,level -c k.cu; mv k.o $n
        done
        for file in $(ls 0); do if cmp 0/$file 3/$file; then echo $file; exit 1; fi; done
    """)
    assert "sample: step 1" in project.build().stderr


def test_the_pace_of_copying_a_source_leaves_no_mark_on_its_dates(project):
    for number in range(2000):
        (project.source / f"{number}.h").write_text("#pragma once\n")
    project.shell_step("stat -c %y *.h demo.cu | sort -u >$0/dates")
    project.build()
    assert len(project.file("dates").splitlines()) == 1


def test_every_compiler_call_is_cached_however_it_is_spelt(project):
    (project.source / "plain.c").write_text(f"int plain_{uuid.uuid4().hex}(void) {{ return 1; }}\n")
    (project.source / "k.cu").write_text(f"__global__ void k_{uuid.uuid4().hex}() {{}}\n")
    project.shell_step(
        'for cc in gcc "$CC" "ccache gcc"; do $cc -c plain.c; done;'
        'for nvcc in nvcc "$CUDA_HOME/bin/nvcc" "ccache nvcc"; do $nvcc -c k.cu; done'
    )
    project.build()
    cost = project.manifest()["cost"]
    assert (cost["objects_compiled"], cost["objects_reused"]) == (2, 4)


@pytest.mark.parametrize("unsandboxed", ["", "1"])
def test_an_edit_in_the_shell_is_kept_there_and_never_delivered(project, unsandboxed):
    env = {"OLDGPU_NO_SANDBOX": unsandboxed}
    (project.source / "note").write_text("pinned")
    project.shell_step("cp note $0")
    project.build("--until", "compile", env=env)
    shell = (*project.arguments("shell"), "--", "sh", "-c")
    oldgpu(*shell, 'printf edited >"$OLDGPU_SOURCE/note"', env=env)
    project.build(env=env)
    assert project.file("note") == b"pinned"
    assert oldgpu(*shell, 'cat "$OLDGPU_SOURCE/note"', env=env).stdout == "edited"


def test_an_edit_to_the_builds_folder_is_set_aside(project):
    (project.source / "note").write_text("pinned")
    project.shell_step("cp note $0")
    folder = Path(answer(*project.arguments(), "--until", "compile")["folder"])
    (folder / "source/note").write_text("edited")
    assert "source/note was changed by hand" in project.build().stderr
    assert project.file("note") == b"pinned"
    assert Path(f"{folder}.edited1/source/note").read_text() == "edited"


def test_an_edit_just_after_the_start_is_not_built_under_the_old_hash(project, start, tmp_path):
    source = shutil.copytree(project.source, tmp_path / "mine")
    (source / "note").write_text("first")
    project.shell_step("cp note $0")
    # A new probe takes seconds, and is compiled between the hashing and the build.
    begun = set(CACHE.glob("v1/work/probe-*/begun"))
    process = start([*map(str, project.arguments(sm="37,60,75")), "--source", source])
    wait_until(lambda: set(CACHE.glob("v1/work/probe-*/begun")) - begun)
    (source / "note").write_text("second")
    assert process.wait() == 0
    (source / "note").write_text("first")
    assert project.file("note") == b"first"
    oldgpu("plan", "--lock", project.lock(), "--catalog", project.catalog, "--source", source)


@pytest.mark.parametrize("out", ["out", "."])
def test_results_inside_the_source_are_no_part_of_it(project, out):
    arguments = (*project.arguments()[:-2], "--source", ".", "--out", out)
    (project.source / out).mkdir(exist_ok=True)
    (project.source / out / "mine").write_text("")
    project.shell_step(f"test -f {out}/mine")
    project.arguments()
    oldgpu(*arguments, cwd=project.source)
    assert "sample: compile" not in oldgpu(*arguments, cwd=project.source).stderr


def test_a_link_to_a_folder_around_the_source_is_refused(project):
    (project.source / "up").symlink_to("..")
    assert "leads to a folder that holds it" in project.build(code=2).stderr


def test_every_file_of_the_users_toolkit_is_in_the_key(demo, project, tmp_path):
    trees = [tree for tree in CACHE.glob("v1/trees/cuda-11.8-*") if (tree / "bin/nvcc").exists()]
    smallest = min(trees, key=lambda tree: len(os.listdir(tree / "lib64")))
    toolkit = shutil.copytree(
        smallest, tmp_path / "cuda", symlinks=True, copy_function=link_or_copy
    )
    project.steps[0]["run"] = ["nvcc", "${arch}", "-c", "demo.cu", "-o", "${out}/demo.o"]
    project.build("--toolkit", toolkit)
    before = project.file("demo.o")
    (toolkit / "bin/ptxas").rename(toolkit / "bin/ptxas.real")
    (toolkit / "bin/ptxas").write_text('#!/bin/sh\nexec "$0.real" -O0 "$@"\n')
    (toolkit / "bin/ptxas").chmod(0o755)
    locked = (
        "build",
        "--lock",
        project.lock(),
        "--catalog",
        project.catalog,
        "--out",
        tmp_path / "again",
    )
    assert "is not what the lock file pins" in oldgpu(*locked, "--toolkit", toolkit, code=2).stderr
    project.build("--toolkit", toolkit)
    assert project.file("demo.o") != before


def test_a_new_expectation_is_judged_though_the_build_is_finished(project):
    project.build()
    project.steps[0]["expect"] = [
        {"file": "demo.cu", "matches": "no such text", "because": "it must"}
    ]
    assert "it must" in project.build(code=3).stderr


@pytest.mark.parametrize("unsandboxed", ["", "1"])
def test_a_step_gets_a_pinned_program_or_none(project, unsandboxed):
    env = {"OLDGPU_NO_SANDBOX": unsandboxed}
    # It is on every host, and is not among the basic commands.
    project.shell_step("unshare --version")
    assert "name other programs in the recipe's `tools`" in project.build(env=env, code=3).stderr
    project.steps[-1]["run"] = ["sh", "-c", "cmake --version >$0/version", "${out}"]
    project.build(env=env)
    tools = json.loads(project.lock().read_text())["builds"][0]["tools"]["pieces"]
    version = project.file("version").split()[2].decode()
    assert any(f"/cmake-{version}-" in piece["conda"] for piece in tools)


def test_a_file_beside_the_recipe_keeps_its_bytes_unless_it_is_code(project):
    files = {
        "a.png": b"\x89PNG\r\n\x1a\n\0\r\n",
        "b.bin": b"\xff\xfe\r\n\0\xd8",
        "c.csv": b"a,b\r\n",
    }
    for name, data in {**files, "copy.sh": b'cp "$@"\r\n'}.items():
        (project.folder / name).write_bytes(data)
    paths = ["${recipe}/" + name for name in files]
    project.steps.append({"name": "copy", "run": ["sh", "${recipe}/copy.sh", *paths, "${out}"]})
    project.build()
    assert {name: project.file(name) for name in files} == files


@needs_namespaces
def test_a_result_from_outside_the_sandbox_does_not_stand_in_for_one_from_inside(project):
    project.shell_step("pwd -P >$0/folder")
    project.build(env={"OLDGPU_NO_SANDBOX": "1"})
    project.build()
    assert project.file("folder") == b"/oldgpu/source\n"
