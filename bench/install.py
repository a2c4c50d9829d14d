"""Installing CUDA 11.8, from a mirror on loopback so that the network plays no part."""

import functools
import http.server
import lzma
import re
import shutil
import threading
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from measure import OLDGPU, ROOT, Row, cache_home, compared, output, seconds


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def fetch(mirror: Path, name: str) -> Path:
    """Copies a file from apt's Debian mirror into `mirror`."""
    servers = output("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)")
    server = next(line for line in servers.split() if line.endswith("/debian/"))
    (mirror / name).parent.mkdir(parents=True, exist_ok=True)
    helper = ("/usr/lib/apt/apt-helper", "-qq", "-o", "APT::Sandbox::User=root")
    output(*helper, "download-file", server + name, mirror / name)
    return mirror / name


def whole_toolkit(mirror: Path) -> list[str]:
    """The files of nvidia-cuda-toolkit, and of all that it depends on from the same source."""
    index = lzma.decompress(
        fetch(mirror, "dists/bookworm/non-free/binary-amd64/Packages.xz").read_bytes()
    )
    stanzas = (dict(re.findall(r"(?m)^(\w+): (.*)", s)) for s in index.decode().split("\n\n"))
    packages = {
        s["Package"]: s for s in stanzas if "/nvidia-cuda-toolkit/" in s.get("Filename", "")
    }
    names = ["nvidia-cuda-toolkit"]
    for name in names:
        for needed in packages[name].get("Depends", "").split(", "):
            first = needed.partition(" ")[0]
            if "|" not in needed and first in packages and first not in names:
                names.append(first)
    return [packages[name]["Filename"] for name in names]


def toolkit(folder: Path) -> Iterator[Row]:
    mirror = folder / "mirror"
    whole = whole_toolkit(mirror)
    pinned = re.findall(r"debian: (\S+)", (ROOT / "toolchains/cuda/11.8.yaml").read_text())
    for name in {*whole, *(f"pool/{name}" for name in pinned)}:
        fetch(mirror, name)
    handler = functools.partial(QuietHandler, directory=mirror)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/"

    # A cache with the compiler and the helpers installed, and nothing of the toolkit.
    install = (OLDGPU, "toolchain", "install", "11.8")
    output(*install)
    home = folder / "cache"
    (home / "v1").mkdir(parents=True)
    output("cp", "-al", cache_home() / "v1/downloads", home / "v1")
    env = {"OLDGPU_HOME": str(home), "OLDGPU_DEBIAN_MIRROR": url}
    seconds(install, env=env)
    downloads = [file.parent for file in home.glob("v1/downloads/*/*.deb")]
    for entry in (*downloads, *home.glob("v1/trees/cuda-*"), home / "v1/pieces"):
        shutil.rmtree(entry)

    output("sync")
    ours = seconds(install, env=env)
    output("sync")
    started = perf_counter()
    for name in whole:
        urllib.request.urlretrieve(url + name, folder / "package.deb")
        output("dpkg-deb", "--extract", folder / "package.deb", folder / "unpacked")
    theirs = perf_counter() - started
    server.shutdown()
    beside = f"fetching all {len(whole)} packages and unpacking each with `dpkg-deb`"
    what = "Installing CUDA 11.8, with every library that a recipe can ask for"
    yield Row(what, beside, compared(ours, theirs), "0.7", ours <= 0.7 * theirs)
