import os
import shutil
import signal
import subprocess
import uuid

import pytest
from conftest import is_running, needs_namespaces, oldgpu, wait_until

pytestmark = pytest.mark.skipif(not shutil.which("podman"), reason="podman is not installed")


@pytest.fixture(scope="module")
def podman(tmp_path_factory):
    """Settings that keep podman's images in a folder of the tests, and suit a nested machine."""
    folder = tmp_path_factory.mktemp("podman")
    (folder / "containers.conf").write_text(
        '[containers]\ndefault_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]\n'
        '[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "none"\n'
    )
    (folder / "storage.conf").write_text(
        f'[storage]\ndriver = "vfs"\ngraphroot = "{folder}/images"\nrunroot = "{folder}/run"\n'
    )
    return {
        "CONTAINERS_CONF": folder / "containers.conf",
        "CONTAINERS_STORAGE_CONF": folder / "storage.conf",
    }


@needs_namespaces
def test_podman_gives_the_native_bytes(demo, podman, tmp_path):
    oldgpu(
        "build",
        "demo",
        "--sm",
        "35",
        "--out",
        tmp_path,
        "--no-cache",
        "--container=podman",
        env=podman,
    )
    for name in ("demo-1.0+cu118.sm35.tar.gz", "oldgpu-probe-cu118.sm35"):
        assert (tmp_path / name).read_bytes() == (demo / name).read_bytes()
        assert (tmp_path / name).stat().st_uid == os.getuid()


def test_steps_run_in_the_image_with_no_network_and_stop_on_ctrl_c(project, podman, start):
    marker = uuid.uuid4().hex
    isolated = "[ ! -e /etc/os-release ] && [ $(grep -c : /proc/net/dev) = 1 ]"
    wait = f"if mkdir tried; then sh -c 'sleep 600; :' {marker[:16]}$0; fi"
    project.steps.append({"name": "look", "run": ["sh", "-c", isolated]})
    project.steps.append({"name": "wait", "run": ["sh", "-c", wait, marker[16:]]})
    build = start([*project.arguments(), "--container"], **podman)
    wait_until(lambda: is_running(marker) or build.poll() is not None)
    build.send_signal(signal.SIGINT)
    assert build.wait() == -signal.SIGINT
    wait_until(lambda: not is_running(marker))
    assert "sample: compile" not in project.build("--container", env=podman).stderr
    listing = subprocess.check_output(["podman", "ps", "-q"], env={**os.environ, **podman})
    assert listing == b""
