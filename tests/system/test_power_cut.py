"""Cuts the power to a real file system: what had not reached its disk is lost."""

import os
import shutil
import subprocess
import uuid

import pytest
from conftest import (
    CACHE,
    DEMO,
    archive_origin,
    is_running,
    needs_namespaces,
    tar_of,
    unpack,
    wait_until,
)

pytestmark = [
    needs_namespaces,
    pytest.mark.skipif(
        not (os.access("/dev/loop-control", os.W_OK) and shutil.which("mkfs.ext4")),
        reason="it takes root, loop devices and mkfs.ext4",
    ),
]


class Disk:
    def __init__(self, folder):
        self.root = folder / "disk"
        self.image = folder / "disk.img"
        self.root.mkdir()
        subprocess.run(["mkfs.ext4", "-q", self.image, "2G"], check=True)

    def mount(self):
        # Without noauto_da_alloc, ext4 rescues some renamed files that other file systems lose.
        return subprocess.run(["mount", "-o", "loop,noauto_da_alloc", self.image, self.root])

    def unmount(self):
        subprocess.run(["umount", self.root], check=True)

    def borrow_tools(self, project):
        project.build("--until", "compile")
        for area in ("downloads", "trees"):
            (self.root / "v1" / area).mkdir(parents=True)
            for entry in (CACHE / "v1" / area).iterdir():
                (self.root / "v1" / area / entry.name).symlink_to(entry)

    def cut_power(self):
        # At the worst moment: the journal has every name, and the contents are still in memory.
        (self.root / "unflushed").write_text("lost")
        with (self.root / "journal").open("w") as file:
            os.fsync(file)
        survivor = self.image.with_suffix(".cut")
        subprocess.run(["cp", "--sparse=always", self.image, survivor], check=True)
        self.unmount()
        survivor.replace(self.image)
        self.mount().check_returncode()
        assert (self.root / "unflushed").read_text() != "lost"


@pytest.fixture
def disk(tmp_path):
    disk = Disk(tmp_path)
    if disk.mount().returncode != 0:
        pytest.skip("loop devices cannot be mounted here")
    yield disk
    disk.unmount()


@pytest.mark.parametrize("until", [["--until", "compile"], []], ids=["midway", "finished"])
def test_after_a_power_cut_the_artifact_is_the_same(project, serve, disk, until):
    data = tar_of({"top/demo.cu": DEMO})
    url = serve(lambda request: request.send(data)) + "/cut.tar.gz"
    project.origins[:] = [archive_origin("web", url, data)]
    project.steps.append({"name": "copy", "run": ["cp", "unique", "${out}"]})
    disk.borrow_tools(project)
    project.build()
    expected = project.artifact().read_bytes()

    project.out = disk.root / "out"
    project.build(*until, env={"OLDGPU_HOME": disk.root})
    disk.cut_power()
    project.build(env={"OLDGPU_HOME": disk.root})
    assert project.artifact().read_bytes() == expected


def test_a_file_that_ninja_logged_and_the_disk_never_got_is_made_again(project, start, disk):
    marker = uuid.uuid4().hex
    (project.source / "build.ninja").write_text(
        "rule first\n  command = echo whole > $out\n"
        f"rule second\n  command = if mkdir tried; then sleep 600; : {marker}; fi; cp $in $$OUT\n"
        "build table: first demo.cu\nbuild done: second table\n"
    )
    project.recipe["tools"] = [{"conda": ["ninja=1.12"]}]
    project.recipe["env"].append({"set": {"OUT": "${out}"}})
    project.steps.append({"name": "ninja", "run": ["ninja"]})
    disk.borrow_tools(project)
    build = start(project.arguments(), OLDGPU_HOME=disk.root)
    wait_until(lambda: is_running(marker) or build.poll() is not None)
    build.kill()
    build.wait()
    wait_until(lambda: not is_running(marker))

    (work,) = disk.root.glob("v1/work/sample-*")
    with (work / "source/.ninja_log").open() as log:
        os.fsync(log)
    disk.cut_power()
    assert (work / "source/table").read_text() != "whole\n"
    for stage in (work / "begun").iterdir():
        begun = stage.stat()
        stage.write_text("another boot")
        os.utime(stage, ns=(begun.st_atime_ns, begun.st_mtime_ns))
    project.build(env={"OLDGPU_HOME": disk.root})
    assert (unpack(project.artifact(), project.out.parent / "x") / "table").read_text() == "whole\n"
