import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import pytest
from conftest import CACHE, FIXTURES, ROOT, TOOLS, is_running, needs_namespaces, oldgpu, wait_until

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


def test_the_run_time_image_has_the_wheels_installed(podman, tmp_path):
    def engine(*arguments):
        command = ["podman", *arguments]
        return subprocess.check_output(command, env={**os.environ, **podman}, text=True).strip()

    shutil.copytree(FIXTURES / "wheel", tmp_path / "recipes/pair")
    out = tmp_path / "out"
    arguments = ("build", "pair", "--sm", "35", "--catalog", tmp_path, "--out", out)
    oldgpu(*arguments, "--container", "--no-cache", env=podman)
    python = next(CACHE.glob("v1/trees/python-3.10-*"))
    pip = [python / "bin/python", "-B", "-m", "pip"]
    subprocess.run([*pip, "download", "-q", "-d", out, *out.glob("*.whl")], check=True)

    # No registry serves Python's image here, so make one from oldgpu's base and Python.
    base = engine("images", "--format", "{{.Repository}}:{{.Tag}}", "--filter", "reference=oldgpu*")
    (tmp_path / "Base").write_text(f"FROM {base}\nCOPY . /usr/local\n")
    build = ("build", "--quiet", "--pull=never", "--network=none", "-f")
    engine(*build, tmp_path / "Base", "-t", "python", python)
    recipe = ROOT / "containers/runtime.Containerfile"
    image = engine(*build, recipe, "--build-arg", "BASE=localhost/python", out).split()[-1]
    script = "import pair; print(pair.message())"
    assert (
        engine("run", "--rm", "--network=none", image, "python", "-c", script)
        == "thrown from b, 2.5"
    )


@pytest.fixture(scope="module")
def as_nobody(demo, podman):
    """Runs an installed oldgpu as another user, whose own cache starts with this one's packages."""
    if os.geteuid() != 0:
        pytest.skip("it takes root to become another user")
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        home = Path(name)
        install = [TOOLS / "cmake", "--install", ROOT / "build", "--prefix", home / "oldgpu"]
        subprocess.run(install, check=True, capture_output=True)
        shutil.copy(podman["CONTAINERS_CONF"], home)
        (home / "cache/v1").mkdir(parents=True)
        oldgpu(
            "build", "demo", "--sm", "35", "--out", demo, "--container", "--no-cache", env=podman
        )
        for area in ("downloads", "trees"):
            copy = ["cp", "-a", CACHE / "v1" / area, home / "cache/v1"]
            same_disk = CACHE.stat().st_dev == home.stat().st_dev
            subprocess.run([*copy, *["--link"] * same_disk], check=True)
        for folder, _, _ in os.walk(home):
            os.chown(folder, 65534, 65534)
        variables = {
            "HOME": home,
            "XDG_RUNTIME_DIR": home,
            "OLDGPU_HOME": home / "cache",
            "CONTAINERS_CONF": home / "containers.conf",
            "PATH": os.environ["PATH"],
        }

        def run(*command):
            user = {"user": 65534, "group": 65534, "extra_groups": []}
            return subprocess.run(command, cwd=home, env=variables, check=True, **user)

        yield home, run
        run("podman", "system", "migrate")  # It ends the process that holds podman's namespace.


@needs_namespaces
@pytest.mark.parametrize("engine", ["", "podman", "apptainer"])
def test_another_user_with_no_root_gets_the_same_bytes(demo, as_nobody, engine):
    home, run = as_nobody
    if engine and not shutil.which(engine):
        pytest.skip(f"{engine} is not installed")
    container = [f"--container={engine}"] if engine else []
    out = home / f"out-{engine}"
    run("oldgpu/bin/oldgpu", "build", "demo", "--sm", "35", "--no-cache", "--out", out, *container)
    for name in ("demo-1.0+cu118.sm35.tar.gz", "oldgpu-probe-cu118.sm35"):
        assert (out / name).read_bytes() == (demo / name).read_bytes()
        assert (out / name).stat().st_uid == 65534


@pytest.mark.parametrize(("option", "names_user"), [("seccomp", True), ("rootless", False)])
def test_rootless_docker_keeps_the_containers_root(project, tmp_path, option, names_user):
    """No Docker engine runs here, so this shows only what oldgpu asks of one."""
    (tmp_path / "docker").write_text(
        f"""#!/bin/sh
        case $1 in
          info) printf ' Security Options:\\n  {option}\\n' ;;
          run) echo "$@" >"$0.run"; exit 125 ;;
        esac"""
    )
    (tmp_path / "docker").chmod(0o755)
    project.build("--container=docker", env={"PATH": f"{tmp_path}:{os.environ['PATH']}"}, code=3)
    assert ("--user=" in (tmp_path / "docker.run").read_text()) == names_user
