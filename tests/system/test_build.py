import json
import os
import pty
import re
import shutil
import subprocess

import pytest
from conftest import (
    CACHE,
    PROGRAM,
    answer,
    environment,
    link_or_copy,
    needs_namespaces,
    oldgpu,
    sha256,
    unpack,
)


def test_demo_is_built_proved_and_delivered(demo, tmp_path):
    manifest = json.loads((demo / "demo-1.0+cu118.sm35.manifest.json").read_text())
    artifact = demo / manifest["artifact"]["file"]
    assert sha256(artifact.read_bytes()) == manifest["artifact"]["sha256"]
    assert manifest["verification"]["ran_on_gpu"] is False
    assert manifest["verification"]["needs"]["glibc"] <= "2.17"
    assert [check["on"] for check in manifest["verification"]["checks"]] == ["cpu"]

    program = unpack(artifact, tmp_path) / "bin/demo"
    subprocess.run([program, "--cpu"], check=True)
    probe = subprocess.run(
        [demo / manifest["probe"]["file"]], env=environment(), capture_output=True
    )
    assert (probe.returncode, probe.stdout[:16]) == (2, b"no GPU to run on")
    for file in (program, *demo.glob("*.json"), demo / manifest["probe"]["file"]):
        assert os.fsencode(CACHE) not in file.read_bytes()
    report = answer("verify", artifact, "--sm", "35")
    assert report["files"][0]["targets"] == {"35": {"native": 1, "ptx": 0}}


def test_a_second_build_does_nothing_and_says_that_no_gpu_ran_it(demo):
    result = oldgpu("build", "demo", "--sm", "35", "--out", demo, "--offline")
    assert result.stderr == ""
    assert "nothing ran on a GPU" in result.stdout


def test_cuda_12_sits_beside_11(demo, tmp_path):
    built = answer("build", "demo", "--sm", "61", "--cuda", "12.6", "--out", tmp_path)
    assert built["builds"][0]["verification"]["files"][0]["cuda"] == "12.6"
    for version in ("11.8", "12.6"):
        nvcc = oldgpu("toolchain", "path", version).stdout.strip() + "/bin/nvcc"
        assert f"release {version}" in subprocess.check_output([nvcc, "--version"], text=True)


def test_a_toolkit_of_the_users_own_is_used(demo, project):
    project.build("--toolkit", oldgpu("toolchain", "path", "11.8").stdout.strip())
    assert project.manifest()["plan"]["toolchain"]["origin"] == "installed"


def test_the_users_environment_does_not_leak(project, tmp_path):
    for name in ("nvcc", "gcc", "g++"):
        (tmp_path / name).write_text("#!/bin/sh\nexit 1\n")
        (tmp_path / name).chmod(0o755)
    hostile = dict.fromkeys(
        ("CC", "CXX", "CUDA_HOME", "CONDA_PREFIX", "NVCC_APPEND_FLAGS"), "/leak"
    )
    project.steps.append({"name": "look", "run": ["sh", "-c", "! env | grep -e /leak"]})
    project.build(env={**hostile, "PATH": f"{tmp_path}:{os.environ['PATH']}"})


@needs_namespaces
def test_the_bytes_repeat_in_another_cache_zone_and_umask(demo, tmp_path):
    home = tmp_path / "ünï 'code' %41 cache"
    for area in ("downloads", "pieces"):
        shutil.copytree(
            CACHE / "v1" / area, home / "v1" / area, symlinks=True, copy_function=link_or_copy
        )
    out = tmp_path / "an 'odd' $out"
    env = {"OLDGPU_HOME": home, "TZ": "Asia/Tokyo"}
    oldgpu(
        "build", "demo", "--sm", "35", "--out", out, "--offline", "-j", "1", env=env, umask=0o077
    )
    for name in (
        "demo-1.0+cu118.sm35.tar.gz",
        "oldgpu-probe-cu118.sm35",
        "demo-1.0+cu118.sm35.lock.json",
    ):
        assert (out / name).read_bytes() == (demo / name).read_bytes()
    env["OLDGPU_NO_SANDBOX"] = "1"
    error = oldgpu("build", "demo", "--sm", "37", "--out", out, env=env, code=3).stderr
    assert "the cache's path has a space" in error
    shutil.rmtree(home)


@needs_namespaces
def test_check_reproducible_names_the_files_that_differ(project):
    assert "reproducible: " in project.build("--check-reproducible").stderr
    project.steps.append({"name": "stamp", "run": ["sh", "-c", "date +%N > $0/stamp", "${out}"]})
    error = project.build("--check-reproducible", code=1).stderr.split("error:")[1]
    assert "/stamp" in error
    assert "/program" not in error


@needs_namespaces
@pytest.mark.parametrize("cuda", ["11.2", "11.8", "12.6"])
def test_an_object_depends_on_neither_dates_nor_process_ids(project, cuda):
    # nvcc names a file's private code after its first external symbol, and this has none.
    (project.source / "a b.cu").write_text(
        "namespace { __global__ void k() {} struct S { S() { k<<<1, 1>>>(); } } s; }\n"
    )
    # One more fork for each tool, as under another /bin/sh.
    (project.source / "g++").write_text('#!/bin/sh\n"$CXX" "$@"\nexit\n')
    (project.source / "g++").chmod(0o755)
    script = """
        compile() { touch -t "$1" 'a b.cu' && ccache nvcc -c 'a b.cu' -o "$2"; }
        compile 200101010000 first.o && compile 200202020000 later.o && cmp first.o later.o || exit
        ccache nvcc -ccbin ./g++ -c 'a b.cu' -o forked.o && cmp first.o forked.o
    """
    project.steps.append({"name": "compare", "run": ["sh", "-c", script]})
    assert "sample: compare" in project.build("--cuda", cuda, sm="52").stderr


def test_it_builds_without_user_namespaces_and_says_so(project):
    assert "bytes may differ" in project.build(env={"OLDGPU_NO_SANDBOX": "1"}).stderr
    assert project.manifest()["fixed_paths"] is False


@pytest.mark.parametrize(
    ("flags", "fatbins", "says"),
    [
        (["-arch=sm_50"], 1, "none of its"),
        (["-gencode=arch=compute_35,code=compute_35"], 1, "PTX is too new for driver 470"),
        (["${arch}"], 9, "a whole build has at least 9"),
    ],
)
def test_a_build_that_would_not_run_is_not_delivered(project, flags, fatbins, says):
    project.steps[0]["run"] = project.nvcc(*flags)
    project.recipe["artifact"]["fatbins"] = fatbins
    assert says in project.build(code=1).stderr
    assert list(project.out.iterdir()) == []


def test_a_failed_check_or_expectation_stops_the_build(project):
    project.recipe["checks"] = [{"name": "says no", "run": ["sh", "-c", "echo no; false"]}]
    assert "the check that sample says no failed" in project.build(code=3).stderr
    project.steps.insert(0, {"name": "configure", "run": ["sh", "-c", "echo CUDA=off > config"]})
    project.steps[0]["expect"] = [
        {"file": "config", "matches": "CUDA=on", "because": "CUDA must be on"}
    ]
    assert "CUDA must be on" in project.build(code=3).stderr
    assert list(project.out.iterdir()) == []


def test_a_failure_shows_the_first_error_its_cause_and_the_log(project):
    project.steps[0]["run"] = project.nvcc("-arch=compute_30")
    assert "(toolkit_too_new)" in project.build(code=3).stderr
    project.steps[0]["run"] = ["sh", "-c", "seq 500; nvcc -c demo.cu; seq 500; false"]
    (project.source / "demo.cu").write_text("int main() { return missing; }\n")
    error = project.build(code=3).stderr
    assert 'identifier "missing" is undefined' in error
    with open(error.split("full log: ")[1].splitlines()[0]) as log:
        assert len(log.readlines()) > 1000


def test_a_failure_leaves_one_file_for_a_bug_report(project, tmp_path):
    home = tmp_path / "home/someone"
    project.steps[0]["run"] = [
        "sh",
        "-c",
        f"pwd; echo {home}/x https://me:SECRET@host.invalid; false",
    ]
    env = {"HOME": home, "OLDGPU_NO_SANDBOX": "1", "TOKEN": "SECRET"}
    error = project.build(env=env, code=3).stderr
    assert "sample 1.0 is untried" in error
    with open(error.split("attach ")[1].strip()) as file:
        report = file.read()
    for wanted in (
        "the compile step of sample failed",
        '"cuda": "11.8"',
        "glibc",
        "~/x https://***@",
    ):
        assert wanted in report
    for private in ("SECRET", "someone", str(CACHE.resolve())):
        assert private not in report


def test_needs_are_checked_before_any_work(project):
    project.recipe["resources"]["disk_gib"] = 1e6
    assert "of disk" in project.build(code=3).stderr
    project.recipe["resources"].update(disk_gib=0, memory_per_job_gib=1e6)
    assert "of memory" in project.build(code=3).stderr
    blocked = oldgpu("build", "demo", "--sm", "35", "--out", "/proc/out", code=3).stderr
    assert blocked.startswith("error: cannot write in /proc/out")


def test_a_terminal_gets_a_bar_with_time_left(project):
    count = "for i in 1 2 3 4; do echo [$i/5]; sleep 1; done"
    project.steps.append({"name": "count", "run": ["sh", "-c", count]})
    project.recipe["resources"]["cpu_minutes"] = 100_000
    terminal, program_side = pty.openpty()
    env = environment(TERM="xterm", NO_COLOR="1")
    subprocess.run([PROGRAM, *project.arguments()], stderr=program_side, env=env, check=True)
    os.close(program_side)
    shown = os.read(terminal, 1 << 16).decode()
    os.close(terminal)
    assert "[########" in shown
    assert re.search(r"\d s to \d+ h \d+ min left", shown)
    assert "\x1b[1;" not in shown


def test_shell_runs_a_command_in_the_users_folder(demo, tmp_path):
    script = 'x=7; nvcc --version > seen; exit "${x}"'
    result = oldgpu("shell", "demo", "--sm", "35", "--", "sh", "-c", script, cwd=tmp_path, code=7)
    assert result.stderr == ""
    assert "release 11.8" in (tmp_path / "seen").read_text()
