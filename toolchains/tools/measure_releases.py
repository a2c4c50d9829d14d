#!/usr/bin/env python3
"""Scans real packages, and rewrites the end of their tables in toolchains/knowledge/releases/.

Example: toolchains/tools/measure_releases.py --scans ~/scans xgboost cupy
"""

from __future__ import annotations

import argparse
import datetime
import json
import sys
from dataclasses import dataclass, field
from pathlib import Path

from release_builds import Build, Reading, builds_of
from release_scans import NotScanned, Release, Scans, version_order

ROOT = Path(__file__).resolve().parents[2]
MARK = "# toolchains/tools/measure_releases.py wrote all that follows.\n"


@dataclass(frozen=True)
class Package:
    distributions: dict[str, str]  # Each with the oldest release that is worth a row.
    reading: Reading = field(default_factory=Reading)
    systems: tuple[str, ...] = ("linux", "windows")
    also: tuple[str, ...] = ()  # Releases that are reported to differ from their neighbours.
    is_plugin: bool = False  # It is installed through an extra of the table's own package.
    is_conda: bool = False


PACKAGES = {
    "bitsandbytes": Package({"bitsandbytes": "0.43"}, Reading(alternatives=r"_cuda(\d+)")),
    "ctranslate2": Package({"ctranslate2": "3.0"}, Reading(own="ctranslate2[^/]*$")),
    "cupy": Package(
        {"cupy-cuda13x": "0", "cupy-cuda12x": "0", "cupy-cuda11x": "0", "cupy-cuda102": "9.5"},
        Reading(needs_cudnn=False),
    ),
    "jax": Package(
        {"jax-cuda13-plugin": "0", "jax-cuda12-plugin": "0.4.30"},
        systems=("linux",),
        is_plugin=True,
    ),
    "kaldi": Package({"kaldi": "0"}, systems=("linux",), is_conda=True),
    "nvidia-cudnn": Package(
        {"nvidia-cudnn-cu13": "0", "nvidia-cudnn-cu12": "8.9", "nvidia-cudnn-cu11": "0"},
        Reading(needs_cudnn=False),
        also=("8.7.0.84", "9.10.2.21"),
    ),
    # From 1.27 on, up to two thirds of the modules are fast paths for newer GPUs.
    "onnxruntime-gpu": Package({"onnxruntime-gpu": "0"}, Reading(own="_cuda", share=1 / 3)),
    # Over half of the modules can be for the newest GPU alone; its docs list the older ones too.
    "tensorflow": Package(
        {"tensorflow": "2.2"},
        Reading(own="pywrap_tensorflow_internal|tensorflow_cc", share=1 / 3),
        also=("2.3.0",),
    ),
    # Not libtorch_cuda_linalg.so: its code is MAGMA's, and it is loaded only on demand.
    "torch": Package({"torch": "1.4"}, Reading(own=r"libtorch(_cuda(_cu|_cpp)?)?\.so|libcudnn")),
    # Its quantised and attention kernels are for newer GPUs, and it does without them.
    "vllm": Package(
        {"vllm": "0.3"}, Reading(own=r"vllm/_C[._]", share=1 / 5, needs_cudnn=False), ("linux",)
    ),
    # Before 2.1, one empty module from the device link is built for one GPU alone. NCCL's code,
    # which is linked in and reaches back further, stays below this share.
    "xgboost": Package({"xgboost": "1.0"}, Reading(share=0.99)),
}


def middle_of(releases: list[Release]) -> int:
    """Builds mostly change with the minor version, so the ends of each series come first."""
    series = [release.order[:2] for release in releases]
    ends = [i for i in range(1, len(series) - 1) if series[i] != series[i + 1]]
    if ends:
        return ends[len(ends) // 2]
    return 1 if series[0] != series[1] else len(series) // 2


def outlines(builds: list[Build]) -> list[object]:
    return [build.outline() for build in builds]


class Survey:
    """What the releases of one package hold, from as few scans as will tell."""

    def __init__(self, package: Package, scans: Scans) -> None:
        self.package = package
        self.scans = scans
        self.rows: list[tuple[Release, str, Build]] = []
        self.left_out: dict[str, list[str]] = {}

    def add(self, releases: list[Release]) -> None:
        known = self.bisect(releases)
        for i, release in enumerate(releases):
            older = next((known[r.version] for r in releases[i::-1] if r.version in known), [])
            newer = next((known[r.version] for r in releases[i:] if r.version in known), [])
            if newer and outlines(newer) == outlines(older):
                source = "measured" if release.version in known else "inferred"
                self.rows += [(release, source, a.meet(b)) for a, b in zip(newer, older)]
            else:
                where = f"os: {release.system}"
                if not self.package.is_plugin:
                    where += f", name: {release.distribution}"
                self.left_out.setdefault(where, []).append(release.version)

    def bisect(self, releases: list[Release]) -> dict[str, list[Build]]:
        """Scans until the two ends of each stretch agree."""
        candidates = list(releases)
        known: dict[str, list[Build]] = {}
        while release := self.next_to_scan(candidates, known):
            try:
                report = self.scans.scan(release)
            except NotScanned as reason:
                print(f"not scanned: {release.version}: {reason}", file=sys.stderr)
                candidates.remove(release)
                continue
            known[release.version] = builds_of(report, self.package.reading, release.distribution)
        return known

    def next_to_scan(
        self, releases: list[Release], known: dict[str, list[Build]]
    ) -> Release | None:
        for i, release in enumerate(releases):
            is_due = i in (0, len(releases) - 1) or release.version in self.package.also
            is_cheap = self.package.is_conda or self.scans.path(release).exists()
            if release.version not in known and (is_due or is_cheap):
                return release
        ends = [i for i, release in enumerate(releases) if release.version in known]
        for low, high in reversed(list(zip(ends, ends[1:]))):
            older, newer = (outlines(known[releases[i].version]) for i in (low, high))
            if older != newer and high - low > 1:
                return releases[low + middle_of(releases[low : high + 1])]
        return None


def fields_of(name: str, package: Package, release: Release, build: Build) -> str:
    fields: dict[str, object] = {
        "cuda": build.cuda,
        "sm": build.cubins(),
        "ptx": build.ptx(),
        "cudnn": build.cudnn,
        "takes_cudnn": build.takes_cudnn,
        "python": release.python_range,
    }
    if package.is_conda:
        fields["install"] = (
            f"CONDA_OVERRIDE_CUDA={build.cuda} conda create -n {name} -c conda-forge"
            f' "{name}={release.version}={release.conda_build}"'
        )
    is_named = release.distribution != name and not package.is_plugin
    words = [f"name: {release.distribution}"] if is_named else []
    return ", ".join(words + [f"{k}: {json.dumps(v)}" for k, v in fields.items() if v])


def table_of(name: str, survey: Survey) -> str:
    """One row for all the releases that differ only in their version or system."""
    systems: dict[tuple[str, str, str], list[Release]] = {}
    for release, source, build in sorted(survey.rows, key=lambda row: row[0].order, reverse=True):
        fields = fields_of(name, survey.package, release, build)
        systems.setdefault((release.version, source, fields), []).append(release)
    rows: dict[str, dict[str, list[str]]] = {}
    for (version, source, fields), alike in systems.items():
        words = [f"os: [{', '.join(release.system for release in alike)}]", fields]
        words += [f'glibc: "2.{release.glibc}"' for release in alike if release.glibc]
        rows.setdefault(", ".join(words), {}).setdefault(source, []).insert(0, version)
    lines = [f'checked: "{datetime.date.today()}"', "scanned:"]
    for fields, sources in rows.items():
        lists = [f"{key}: [{', '.join(sources[key])}]" for key in sorted(sources, reverse=True)]
        lines.append(f"  - {{{', '.join(lists)}, {fields}}}")
    for where, versions in survey.left_out.items():
        lines.append(f"  - {{unknown: [{', '.join(versions)}], {where}}}")
    return "".join(f"{line}\n" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="+", choices=PACKAGES)
    parser.add_argument("--scans", type=Path, required=True, help="keeps the reports of verify")
    parser.add_argument("--oldgpu", type=Path, default=ROOT / "build/oldgpu")
    parser.add_argument("--tables", type=Path, default=ROOT / "toolchains/knowledge/releases")
    parser.add_argument("--kept-only", action="store_true", help="download no package")
    arguments = parser.parse_args()
    scans = Scans(arguments.oldgpu.resolve(), arguments.scans.resolve(), arguments.kept_only)
    for name in arguments.packages:
        package = PACKAGES[name]
        survey = Survey(package, scans)
        for distribution, oldest in package.distributions.items():
            for system in package.systems:
                lister = scans.conda_releases if package.is_conda else scans.releases
                releases = lister(distribution, system)
                survey.add([r for r in releases if r.order >= version_order(oldest)])
        if not survey.rows:
            sys.exit(f"error: no release of {name} could be scanned; its table is as it was")
        table = arguments.tables / f"{name}.yaml"
        head = table.read_text().split(MARK)[0].rstrip()
        table.write_text(f"{head}\n\n{MARK}{table_of(name, survey)}")


if __name__ == "__main__":
    main()
