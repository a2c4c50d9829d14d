import contextlib
import os
import random
import shutil
import signal
import subprocess
import time
import uuid

import pytest
from conftest import (
    CACHE,
    DEMO,
    PROGRAM,
    archive_origin,
    environment,
    is_running,
    needs_namespaces,
    oldgpu,
    sha256,
    tar_of,
    unpack,
    wait_until,
)


@pytest.mark.parametrize("no_sandbox", ["", "1"])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_build_leaves_no_compiler_and_resumes(project, start, how, no_sandbox):
    marker = uuid.uuid4().hex
    (project.source / "build.ninja").write_text(
        "rule first\n  command = echo ran >> $$OUT/runs && nvcc -arch=sm_35 -c demo.cu -o $out\n"
        f"rule second\n  command = if mkdir tried; then sleep 600; : {marker}; fi;"
        " cp $in $$OUT; touch $out\n"
        "build demo.o: first\nbuild done: second demo.o\n"
    )
    project.recipe["tools"] = [{"conda": ["ninja=1.12"]}]
    project.recipe["env"].append({"set": {"OUT": "${out}"}})
    project.steps[:] = [
        {"name": "configure", "run": ["sh", "-c", "echo configured >> $OUT/runs"]},
        {"name": "compile", "run": ["ninja"]},
    ]
    build = start(project.arguments(), OLDGPU_NO_SANDBOX=no_sandbox)
    wait_until(lambda: is_running(marker) or build.poll() is not None)
    assert "nothing was removed" in oldgpu("cache", "clean", "--all", code=3).stderr
    build.send_signal(how)
    assert build.wait() == -how
    wait_until(lambda: not is_running(marker))

    project.build(env={"OLDGPU_NO_SANDBOX": no_sandbox})
    assert (
        unpack(project.artifact(), project.out.parent / "x") / "runs"
    ).read_text() == "configured\nran\n"


# What `oldgpu -v` says as each phase begins, and then as the last one ends.
PHASES = ["downloading", "unpacking", "applying", "sample: compile", "sample: package", "Built"]


@needs_namespaces
def test_after_a_kill_in_any_phase_the_artifact_is_the_same(project, serve):
    notes = {f"top/notes/{number}": b"old\n" for number in range(300)}
    data = tar_of({"top/demo.cu": DEMO, **notes})

    def drip(request):
        offset = int((request.headers["Range"] or "bytes=0-")[6:-1])
        whole = {"Content-Range": f"bytes {offset}-{len(data) - 1}/{len(data)}"}
        request.send(b"", 206 if offset else 200, {"Content-Length": len(data) - offset, **whole})
        with contextlib.suppress(OSError):
            for at in range(offset, len(data), 5000):
                request.wfile.write(data[at : at + 5000])
                time.sleep(0.02)

    project.origins[:] = [archive_origin("web", serve(drip) + "/killed.tar.gz", data)]
    edit = "diff --git a/{0} b/{0}\n--- a/{0}\n+++ b/{0}\n@@ -1 +1 @@\n-old\n+new\n"
    (project.catalog / "patches/sample").mkdir(parents=True)
    (project.catalog / "patches/sample/notes.patch").write_text(
        "".join(edit.format(name[4:]) for name in notes)
    )
    project.recipe["patches"] = [{"file": "notes.patch", "because": "a test"}]
    project.steps.append({"name": "copy", "run": ["cp", "-r", "notes", "unique", "${out}"]})
    project.build("--until", "compile")  # So that only this build's own pieces are left to fetch.

    def start_afresh():
        for pattern in (f"downloads/{sha256(data)}", "pieces/killed.*", "[wr]*/sample-*"):
            for entry in CACHE.glob("v1/" + pattern):
                shutil.rmtree(entry)
        shutil.rmtree(project.out, ignore_errors=True)
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen([PROGRAM, "-v", *project.arguments()], env=environment(), **output)

    def reach(build, phase):
        assert any(line.startswith(phase) for line in build.stdout), phase
        return time.monotonic()

    with start_afresh() as build:
        times = [reach(build, phase) for phase in PHASES]
        build.communicate()
    expected = project.artifact().read_bytes()
    moments = random.Random(1)
    for kill in range(int(os.environ.get("OLDGPU_TEST_KILLS", "10"))):
        phase = kill % 5
        with start_afresh() as build:
            reach(build, PHASES[phase])
            time.sleep(moments.uniform(0, times[phase + 1] - times[phase]))
            build.kill()
        project.build()
        assert project.artifact().read_bytes() == expected, PHASES[phase]


def test_a_file_cut_short_by_a_kill_is_made_again(project, start):
    marker = uuid.uuid4().hex
    (project.source / "Makefile").write_text(
        "table: demo.cu\n\techo half >$@;"
        f" if mkdir tried; then sh -c 'sleep 600; :' {marker[:16]}$(END);"
        " fi; echo whole >$@\n.PRECIOUS: table\n"
    )
    project.recipe["tools"] = [{"conda": ["make"]}]
    project.steps.append({"name": "make", "run": ["make", f"END={marker[16:]}"]})
    project.steps.append({"name": "copy", "run": ["cp", "table", "${out}"]})
    build = start(project.arguments())
    wait_until(lambda: is_running(marker) or build.poll() is not None)
    build.kill()
    wait_until(lambda: not is_running(marker))
    project.build()
    assert (unpack(project.artifact(), project.out.parent / "x") / "table").read_text() == "whole\n"


def test_two_builds_at_once_share_the_work(project, start):
    project.steps.append(
        {"name": "count", "run": ["sh", "-c", "echo once >> $0/runs; sleep 1", "${out}"]}
    )
    builds = [start(project.arguments()) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    assert (unpack(project.artifact(), project.out.parent / "x") / "runs").read_text() == "once\n"


def test_a_compiler_killed_for_memory_is_retried_with_fewer_jobs(project):
    killed = "echo 'g++: fatal error: Killed signal terminated program cc1plus'; exit 1"
    project.steps.append(
        {"name": "hungry", "run": ["sh", "-c", f"[ $0 -le 2 ] || {{ {killed}; }}", "${jobs}"]}
    )
    log = project.build("-j", "8").stderr
    assert "going on with -j 4" in log
    assert "going on with -j 2" in log


def test_cleaning_removes_only_what_oldgpu_made(tmp_path):
    def left_after(*flags):
        oldgpu("cache", "clean", *flags, env={"OLDGPU_HOME": tmp_path})
        return [name for name in names if (tmp_path / name).exists()]

    theirs = ["notes.txt", "v1/work/a/file", "v1/trees/b/file"]
    names = [*theirs, "v1/trees/gcc-0123456789abcdef/file", "v1/work/demo-0123456789abcdef/file"]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("x")
    assert left_after("--all") == names
    assert not (tmp_path / "v1/locks").exists()

    oldgpu("toolchain", "install", "11.8", "--offline", env={"OLDGPU_HOME": tmp_path}, code=3)
    assert left_after() == names[:-1]
    assert left_after("--all") == theirs


def test_another_option_gives_files_of_another_name(project):
    project.recipe["options"] = [{"name": "cpu", "values": ["sse4.2", "AVX-2"], "about": "a test"}]
    project.build()
    first = {file: file.read_bytes() for file in project.out.glob("sample-*")}
    project.build("--set", "cpu=AVX-2")
    assert {file: file.read_bytes() for file in first} == first
    assert len(list(project.out.glob("sample-1.0+cu118.sm35.cpu.avx.2.*"))) == len(first) == 3


def test_an_unrelated_file_in_the_output_folder_is_kept(project):
    project.out.mkdir()
    theirs = project.out / "sample-1.0+cu118.sm35.tar.gz"
    theirs.write_text("theirs")
    assert "is in the way" in project.build(code=3).stderr
    assert theirs.read_text() == "theirs"


@needs_namespaces
def test_a_full_output_disk_leaves_no_half_file(demo, tmp_path):
    script = 'mount -t tmpfs -o size=100k none "$0"; "$@"; echo "exit $?"; ls "$0"'
    wrapper = ("unshare", "-Urm", "sh", "-c", script, tmp_path)
    result = oldgpu("build", "demo", "--sm", "35", "--out", tmp_path, wrapper=wrapper)
    assert result.stdout == "exit 3\n"
    assert "No space left on device" in result.stderr


@needs_namespaces
def test_a_read_only_cache_gives_what_is_finished_and_says_why_not_the_rest(demo, tmp_path):
    script = 'mount --bind -o ro "$0" "$0" && exec "$@"'
    wrapper = ("unshare", "-Urm", "sh", "-c", script, CACHE)
    oldgpu("build", "demo", "--sm", "35", "--out", tmp_path, wrapper=wrapper)
    name = "demo-1.0+cu118.sm35.tar.gz"
    assert (tmp_path / name).read_bytes() == (demo / name).read_bytes()
    result = oldgpu("build", "demo", "--sm", "50,89", "--out", tmp_path, wrapper=wrapper, code=3)
    assert "Read-only file system" in result.stderr.splitlines()[-1]


@needs_namespaces
def test_a_lock_that_is_another_users_can_be_taken(demo, tmp_path):
    # With no capability, even root cannot write in a file whose mode forbids it.
    locks = [file for file in (CACHE / "v1/locks").rglob("*") if file.is_file()]
    for file in locks:
        file.chmod(0o444)
    try:
        oldgpu(
            "build",
            "demo",
            "--sm",
            "35",
            "--out",
            tmp_path,
            "--no-cache",
            wrapper=("unshare", "-U", "--map-user=1", "--map-group=1"),
        )
    finally:
        for file in locks:
            file.chmod(0o666)


@needs_namespaces
def test_a_cache_that_fills_up_is_usable_once_there_is_room(project):
    project.steps.append(
        {"name": "large", "run": ["sh", "-c", "head -c 30M /dev/zero >$0/zeros", "${out}"]}
    )
    project.build()
    expected = project.artifact().read_bytes()
    shutil.rmtree(project.out)
    script = """
        mount -t tmpfs -o size=20M none "$0"
        "$@" --no-cache && exit 9
        mount -o remount,size=200M "$0"
        "$@"
    """
    result = project.build(wrapper=("unshare", "-Urm", "sh", "-c", script, CACHE / "v1/work"))
    assert "No space left on device" in result.stderr
    assert project.artifact().read_bytes() == expected
