"""Turns the report of `oldgpu verify --json` on one package into what a table says of it."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any

from release_scans import SMS, version_order

LAST_OLD_SM = 75


@dataclass(frozen=True)
class Reading:
    """How to read one package's reports."""

    # The files that hold the package's own code; the rest are optional or NVIDIA's.
    own: str = "."
    # Below 1, a GPU may lack some of a file's modules. Say why wherever it is set.
    share: float = 1
    # The package loads one of its files, by the CUDA release that this group finds in its name.
    alternatives: str = ""
    # Without it, the package does not start.
    needs_cudnn: bool = True


@dataclass(frozen=True)
class Build:
    cuda: str = ""  # Empty if it is for the CPU alone.
    native: tuple[int, ...] = ()
    by_ptx: tuple[int, ...] = ()
    cudnn: str = ""
    takes_cudnn: str = ""

    def outline(self) -> tuple[object, ...]:
        """What has to be the same in two releases for those between to be taken as alike."""
        old = [[sm for sm in sms if sm <= LAST_OLD_SM] for sms in (self.native, self.by_ptx)]
        cuda = version_order(self.cuda)
        return (cuda[:1] if cuda >= (11,) else cuda, *old, self.cudnn, self.takes_cudnn)

    def meet(self, other: Build) -> Build:
        """What holds for both."""
        native = tuple(sm for sm in self.native if sm in other.native)
        runs = {*self.native, *self.by_ptx} & {*other.native, *other.by_ptx}
        cuda = max(self.cuda, other.cuda, key=version_order)
        return replace(self, cuda=cuda, native=native, by_ptx=tuple(sorted(runs - {*native})))

    def cubins(self) -> list[int]:
        """The fewest that give the same GPUs: one for 60 runs on 61 too."""
        return [sm for sm in self.native if not any(sm // 10 * 10 <= x < sm for x in self.native)]

    def ptx(self) -> int | None:
        """The first GPU that runs its PTX and has no later one that does not run."""
        runs = {*self.native, *self.by_ptx}
        return next((sm for sm in self.by_ptx if all(x in runs for x in SMS if x > sm)), None)


def coverage(file: dict[str, Any], sm: int, share: float) -> str:
    count = file["targets"][str(sm)]
    if file["rule"] != "every":  # The counts take in NVIDIA's modules, and the verdict does not.
        return "none" if not file["runs"][str(sm)] else "native" if count["native"] else "ptx"
    if count["native"] >= share * file["modules"]:
        return "native"
    return "ptx" if count["native"] + count["ptx"] >= share * file["modules"] else "none"


def build_of(files: list[dict[str, Any]], share: float) -> Build:
    found = {sm: {coverage(file, sm, share) for file in files} for sm in SMS}
    return Build(
        cuda=max((file["cuda"] or "" for file in files), key=version_order),
        native=tuple(sm for sm in SMS if found[sm] == {"native"}),
        by_ptx=tuple(sm for sm in SMS if "ptx" in found[sm] and "none" not in found[sm]),
    )


def compatible(version: str) -> str:
    """pip's ~=9.1 as a range: ">=9.1 <10"."""
    *same, last, _ = version.split(".")
    return f">={version} <{'.'.join([*same, str(int(last) + 1)])}"


def with_cudnn(build: Build, report: dict[str, Any]) -> Build:
    for requirement in report["requires"]:
        if wanted := re.match(r"nvidia[-_]cudnn[-_]cu\d+([^;]*)", requirement):
            bounds = re.findall(r"([=~<>]+)\s*([\d.]+)", wanted[1])
            if [sign for sign, _ in bounds] == ["=="]:
                return replace(build, cudnn=bounds[0][1])
            words = [compatible(v) if sign == "~=" else sign + v for sign, v in bounds]
            if words:
                return replace(build, takes_cudnn=" ".join(sorted(words, reverse=True)))
    loaded = re.search(r"cudnn\w*?(?:64_|\.so\.)(\d+)", " ".join(report["not_checked"]))
    return replace(build, takes_cudnn=loaded[1]) if loaded else build


def builds_of(report: dict[str, Any], reading: Reading, distribution: str) -> list[Build]:
    files = [f for f in report["files"] if re.search(reading.own, f["path"].split("/", 1)[-1])]
    if not files:
        if report["files"]:
            raise ValueError(f"'{reading.own}' fits no file like {report['files'][0]['path']}")
        return [Build()]
    if reading.alternatives:
        newest_of_each: dict[object, Build] = {}
        for file in sorted(files, key=lambda file: str(file["path"])):
            (digits,) = re.findall(reading.alternatives, file["path"])
            build = replace(build_of([file], reading.share), cuda=f"{digits[:-1]}.{digits[-1]}")
            newest_of_each[str(build.outline())] = build
        return list(newest_of_each.values())

    build = build_of(files, reading.share)
    # A cubin of CUDA 13 does not name its release, but the package or its cuBLAS does.
    names = " ".join([distribution, *report["not_checked"]])
    for major in re.findall(r"(?:-cu|-cuda|cublas64_|libcublas\.so\.)(1[1-9])", names):
        build = replace(build, cuda=max(build.cuda, f"{major}.0", key=version_order))
    return [with_cudnn(build, report) if reading.needs_cudnn else build]
