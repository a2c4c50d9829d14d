"""Runs the real program. Builds use real toolkits, in a cache that only the tests use."""

import hashlib
import http.server
import io
import json
import os
import shutil
import signal
import struct
import subprocess
import tarfile
import threading
import time
import uuid
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/oldgpu"
TOOLS = ROOT / "build/env/bin"
CACHE = Path(os.environ.get("OLDGPU_TEST_CACHE", ROOT / "build/test-cache"))
FIXTURES = ROOT / "tests/fixtures"
DEMO = (ROOT / "recipes/demo/source/demo.cu").read_bytes()


def environment(**changes):
    # An empty bus, so that a GPU in the developer's machine changes nothing.
    base = {"OLDGPU_HOME": CACHE, "OLDGPU_SYSFS": "/nonexistent", "CUDA_VISIBLE_DEVICES": ""}
    return {**os.environ, **{name: str(value) for name, value in {**base, **changes}.items()}}


def oldgpu(*arguments, code=0, env=None, wrapper=(), **options):
    result = subprocess.run(
        [*wrapper, PROGRAM, *map(str, arguments)],
        env=environment(**env or {}),
        capture_output=True,
        text=True,
        timeout=1500,
        **options,
    )
    assert code is None or result.returncode == code, result.stdout + result.stderr
    return result


def answer(*arguments, **options):
    return json.loads(oldgpu(*arguments, "--json", **options).stdout)


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def unpack(archive, folder):
    with tarfile.open(archive) as tar:
        tar.extractall(folder, filter="data")
    (top,) = folder.iterdir()
    return top


def tar_of(files, links=None):
    """A tar.gz that no cache has seen."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, target in (links or {}).items():
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = tarfile.SYMTYPE, target
            tar.addfile(entry)
        for name, data in {**files, "top/unique": os.urandom(50_000)}.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(data), 0o755
            tar.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def archive_origin(name, where, data, kind="url"):
    return {"name": name, "pieces": [{kind: where, "sha256": sha256(data), "take": {"*": "."}}]}


def windows_library(fatbins):
    size = len(fatbins)
    stub = b"MZ".ljust(60, b"\0") + struct.pack("<I", 64)
    header = struct.pack("<4sHH12xHH", b"PE\0\0", 0x8664, 1, 0, 0x2000)
    section = struct.pack("<8sIIII12xI", b".nv_fatb", size, 0x1000, size, 512, 0x40000040)
    return (stub + header + section).ljust(512, b"\0") + fatbins


def link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def has_namespaces():
    return subprocess.run(["unshare", "-Ur", "true"], capture_output=True).returncode == 0


needs_namespaces = pytest.mark.skipif(not has_namespaces(), reason="no user namespaces here")


class Project:
    """A recipe of the test's own. It builds the demo's source, and is new to the cache."""

    def __init__(self, folder):
        self.catalog = folder / "catalog"
        self.out = folder / "out"
        self.folder = self.catalog / "recipes/sample"
        self.source = self.folder / "source"
        shutil.copytree(ROOT / "recipes/demo/source", self.source)
        self.origins = [{"name": "own", "pieces": [{"folder": "source"}]}]
        self.steps = [{"name": "compile", "run": self.nvcc("${arch}")}]
        self.recipe = {
            "schema": 1,
            "name": "sample",
            "summary": "a test",
            "versions": [{"version": "1.0", "origins": self.origins}],
            "arch": {"each": "-gencode=arch=compute_${sm},code=sm_${sm}"},
            "env": [{"set": {"UNIQUE": uuid.uuid4().hex}}],
            "steps": self.steps,
            "resources": {"memory_per_job_gib": 0.1, "disk_gib": 0.01, "cpu_minutes": 0.1},
            "artifact": {"kind": "tarball", "fatbins": 1},
        }

    @staticmethod
    def nvcc(*flags):
        return ["nvcc", *flags, "demo.cu", "-o", "${out}/program"]

    def arguments(self, command="build", sm="35"):
        (self.folder / "recipe.yaml").write_text(json.dumps(self.recipe, indent=1))
        out = ["--out", self.out] if command == "build" else []
        return [command, "sample", "--sm", sm, "--catalog", self.catalog, *out]

    def build(self, *more, sm="35", **options):
        return oldgpu(*self.arguments(sm=sm), *more, **options)

    def artifact(self):
        (found,) = [*self.out.glob("*.tar.gz"), *self.out.glob("*.whl")]
        return found

    def file(self, name):
        """One file of the tarball."""
        with tarfile.open(self.artifact()) as tar:
            (member,) = [member for member in tar if member.name.partition("/")[2] == name]
            return tar.extractfile(member).read()

    def shell_step(self, script):
        """Adds a step in which $0 is the output folder."""
        self.steps.append(
            {"name": f"step {len(self.steps)}", "run": ["sh", "-ec", script, "${out}"]}
        )

    def lock(self):
        (found,) = self.out.glob("*.lock.json")
        return found

    def manifest(self):
        (found,) = self.out.glob("*.manifest.json")
        return json.loads(found.read_text())


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def serve():
    """Starts a web server on loopback that calls a function with each request. Gives its URL."""
    servers = []

    def start(respond, tls=None):
        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                respond(self)

            do_POST = do_CONNECT = do_GET

            def send(self, body, status=200, headers=()):
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **dict(headers)}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        servers.append(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        if tls:
            servers[-1].socket = tls.wrap_socket(servers[-1].socket, server_side=True)
        threading.Thread(target=servers[-1].serve_forever, daemon=True).start()
        return f"{'https' if tls else 'http'}://127.0.0.1:{servers[-1].server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The output folder of a real `oldgpu build demo --sm 35`."""
    out = tmp_path_factory.mktemp("demo")
    oldgpu("build", "demo", "--sm", "35", "--out", out)
    return out


def in_toolchain(folder, script, *target):
    """Runs a shell script in `folder` with a real nvcc."""
    target = target or ("--sm", "35")
    return oldgpu("shell", "demo", *target, "--", "sh", "-ec", script, cwd=folder).stdout


@pytest.fixture(scope="session", autouse=True)
def tidy_cache():
    """Keeps the toolkits between runs, but nothing that was built."""
    oldgpu("cache", "clean")
    shutil.rmtree(CACHE / "v1/results", ignore_errors=True)


@pytest.fixture
def start():
    """Starts oldgpu in the background, and ends it with the test."""
    started = []

    def launch(arguments, **env):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        started.append(
            subprocess.Popen(
                [PROGRAM, *arguments], env=environment(**env), preexec_fn=take_ctrl_c, **quiet
            )
        )
        return started[-1]

    def take_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job inherits it ignored.

    yield launch
    for process in started:
        process.kill()
        process.wait()


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(marker):
    """Whether a process has been started with this word."""
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if marker.encode() in file.read_bytes():
                return True
        except OSError:
            continue
    return False
