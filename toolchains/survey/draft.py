"""A recipe in the making, and its text."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

Entry = dict[str, Any]


@dataclass
class Draft:
    name: str
    version: str
    defaults: list[str] = field(default_factory=list)
    needs: Entry = field(default_factory=dict)
    depends: Entry = field(default_factory=dict)
    cuda_libraries: list[str] = field(default_factory=list)
    tools: list[Entry] = field(default_factory=list)
    env: Entry = field(default_factory=dict)
    steps: list[Entry] = field(default_factory=list)
    check_packages: list[Entry] = field(default_factory=list)
    turned_on: list[str] = field(default_factory=list)
    may_lack_kernels: bool = False

    def as_yaml(self, origin: Mapping[str, object]) -> str:
        name = re.sub(r"[^a-z0-9.+]+", "-", self.name.lower()).strip("-.+") or "project"
        # A recipe's version is only numbers. A wheel keeps the whole of its own.
        numbers = re.match(r"v?(\d{1,9}(?:\.\d{1,9}){0,3})", self.version)
        lines = [
            "schema: 1",
            f"name: {flow(name)}",
            f"defaults: {flow(self.defaults)}",
            "versions:",
            f"  - version: {flow(numbers[1] if numbers else '0')}",
            f"    origins: {flow([origin])}",
        ]
        for key, mapping in (("needs", self.needs), ("depends", self.depends)):
            if mapping:
                lines.append(f"    {key}: {flow(mapping)}")
        if self.cuda_libraries:
            lines.append(f"cuda_libraries: {flow(self.cuda_libraries)}")
        lists = {
            "tools": self.tools,
            "env": [{"set": self.env}] if self.env else [],
            "steps": self.steps,
            "check_packages": self.check_packages,
        }
        for key, entries in lists.items():
            if entries:
                lines += [f"{key}:", *(f"  - {flow(entry)}" for entry in entries)]
        if self.turned_on:  # oldgpu shows such a comment to the user.
            lines.append(f"# to turn on its CUDA code, {name} gets {' '.join(self.turned_on)}")
        if self.may_lack_kernels:
            lines.append("artifact: {fatbins: 0}  # It need hold no kernels of its own.")
        return "\n".join(lines) + "\n"


def flow(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow(key)}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    text = str(value)
    is_plain = re.fullmatch(r"-?[A-Za-z][\w.=/-]*(?: \w+)*", text, re.ASCII)
    return text if is_plain and text.lower() != "null" else json.dumps(text, ensure_ascii=False)
