"""Lists the releases of a distribution through pip, and scans them with `oldgpu verify`.

Each answer is kept in a folder, so that a run that was cut short goes on where it stopped.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SMS = [30, 35, 37, 50, 52, 60, 61, 70, 75, 80, 86, 89, 90, 100, 120]
ANY_PYTHON = 99
OLD_GLIBC_TAGS = {"manylinux1": 5, "manylinux2010": 12, "manylinux2014": 17}
WHEEL_LINK = re.compile(
    r"/[\w.]+-(?P<version>\d+(?:\.\d+)*(?:\.post\d+)?)(?:-\d\w*)?"
    r"-(?P<python>[\w.]+)-(?P<abi>\w+)-(?P<platform>[\w.]+)\.whl\b.*?"
    r"(?:\(requires-python:(?P<needs>[^)]*)\).*)?$"
)


class NotScanned(Exception):
    """The registry would not hand the release over, or verify could not read it."""


@dataclass
class Release:
    distribution: str
    version: str
    system: str
    pythons: set[int] = field(default_factory=set)  # Minor versions of Python 3.
    glibc: int = 0  # The minor version that its platform tag asks for.
    download_flags: list[str] = field(default_factory=list)
    conda_build: str = ""

    @property
    def order(self) -> tuple[int, ...]:
        return version_order(self.version)

    @property
    def python_range(self) -> str:
        if not self.pythons:
            return ""
        newest = "" if max(self.pythons) == ANY_PYTHON else f" <=3.{max(self.pythons)}"
        return f">=3.{min(self.pythons)}{newest}"


def version_order(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in re.findall(r"\d+", version))


def pip(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "pip", *arguments, "--no-cache-dir"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def micromamba(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = ["micromamba", *arguments, "--override-channels", "-c", "conda-forge"]
    environment = {**os.environ, "CONDA_OVERRIDE_CUDA": "99"}  # Or it wants to see a driver.
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def pythons_of(tags: str, abi: str, needs: str) -> set[int]:
    named = {int(minor) for minor in re.findall(r"cp3(\d+)", tags)}
    if named and abi != "abi3":
        return named
    if not named and "py3" not in tags:
        return set()
    oldest = max([6, *named, *map(int, re.findall(r">=\s*3\.(\d+)", needs))])
    limit = min([ANY_PYTHON + 1, *map(int, re.findall(r"<\s*3\.(\d+)", needs))])
    return set(range(oldest, limit))


def glibc_of(platforms: str) -> int | None:
    """None unless the wheel is for Linux with glibc on x86_64."""
    tags = re.findall(r"(manylinux\d+|manylinux_2_(\d+))_x86_64", platforms)
    return min((int(minor) if minor else OLD_GLIBC_TAGS[tag] for tag, minor in tags), default=None)


class Scans:
    def __init__(self, oldgpu: Path, folder: Path, kept_only: bool) -> None:
        self.oldgpu = oldgpu
        self.folder = folder
        self.kept_only = kept_only
        folder.mkdir(parents=True, exist_ok=True)

    def releases(self, distribution: str, system: str) -> list[Release]:
        """Oldest first, without pre-releases."""
        listing = self.folder / f"{distribution}.links"
        if not listing.exists():
            # Only pip's log names the files for other systems and Pythons.
            listing.write_text(pip("index", "versions", "-vv", distribution).stdout)
        found: dict[str, Release] = {}
        for link in filter(None, map(WHEEL_LINK.search, listing.read_text().splitlines())):
            platform = link["platform"]
            glibc = 0 if platform == "any" else glibc_of(platform)
            if system == "windows":
                glibc = 0 if platform in ("win_amd64", "any") else None
            pythons = pythons_of(link["python"], link["abi"], link["needs"] or "")
            if glibc is None or not pythons or link["abi"].endswith("t") or "yanked" in link.string:
                continue
            version = link["version"]
            release = found.setdefault(version, Release(distribution, version, system))
            release.pythons |= pythons
            if glibc >= release.glibc:  # Of several builds, the one that pip prefers.
                release.glibc = glibc
                release.download_flags = [
                    f"--python-version=3.{min(pythons)}",
                    f"--platform={platform.split('.')[0]}",
                    f"--abi={link['abi']}",
                ]
        return sorted(found.values(), key=lambda release: release.order)

    def conda_releases(self, name: str, system: str) -> list[Release]:
        """Of each version on conda-forge, the last build for CUDA."""
        found: dict[str, Release] = {}
        packages = json.loads(micromamba("search", "--json", name).stdout)["result"]["pkgs"]
        for package in sorted(packages, key=lambda package: package["build_number"]):
            if package["build"].startswith("cuda"):
                version = package["version"]
                found[version] = Release(name, version, system, conda_build=package["build"])
        return sorted(found.values(), key=lambda release: release.order)

    def path(self, release: Release) -> Path:
        return self.folder / f"{release.distribution}-{release.version}-{release.system}.json"

    def scan(self, release: Release) -> dict[str, Any]:
        """The report of `verify --json`, with the wheel's requirements under "requires"."""
        kept = self.path(release)
        if not kept.exists() and self.kept_only:
            raise NotScanned("no report was kept")
        if not kept.exists():
            print(f"scanning {kept.stem}", file=sys.stderr, flush=True)
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                scan = self._scan_conda if release.conda_build else self._scan_wheel
                kept.write_text(json.dumps(scan(release, Path(scratch))))
        report: dict[str, Any] = json.loads(kept.read_text())
        if "error" in report:
            raise NotScanned(report["error"])
        return report

    def _scan_conda(self, release: Release, scratch: Path) -> dict[str, Any]:
        wanted = f"{release.distribution}={release.version}={release.conda_build}"
        flags = ["--yes", "--no-deps", "--download-only", "--root-prefix", str(scratch)]
        fetched = micromamba("create", "--name", "scan", *flags, wanted)
        packages = list(scratch.rglob("*.conda"))
        if not packages:
            raise NotScanned(fetched.stderr)
        return {**self.verify(packages[0]), "requires": []}

    def _scan_wheel(self, release: Release, scratch: Path) -> dict[str, Any]:
        flags = ["--no-deps", "--only-binary=:all:", "--ignore-requires-python", "--quiet"]
        wanted = f"{release.distribution}=={release.version}"
        fetched = pip("download", "--dest", str(scratch), *flags, *release.download_flags, wanted)
        if fetched.returncode != 0:
            raise NotScanned(fetched.stderr)
        (wheel,) = scratch.iterdir()
        report = self.verify(wheel)
        with zipfile.ZipFile(wheel) as archive:
            name = next(n for n in archive.namelist() if n.endswith(".dist-info/METADATA"))
            metadata = archive.read(name).decode()
        report["requires"] = re.findall(r"^Requires-Dist: (.*?)\r?$", metadata, re.MULTILINE)
        return report

    def verify(self, package: Path) -> dict[str, Any]:
        targets = ",".join(map(str, SMS))
        command = [str(self.oldgpu), "verify", package.name, "--sm", targets, "--json"]
        result = subprocess.run(
            command, cwd=package.parent, capture_output=True, text=True, check=False
        )
        if result.returncode > 1:
            return {"error": result.stderr}
        report: dict[str, Any] = json.loads(result.stdout)
        return report
