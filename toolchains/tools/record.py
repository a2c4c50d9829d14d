#!/usr/bin/env python3
"""Prints the short record of a build, for recipes/NAME/records/, from its manifest.

Example: toolchains/tools/record.py out/NAME-VERSION+cu118.sm35.manifest.json
"""

import hashlib
import json
import sys
from pathlib import Path
from typing import Any

INPUTS = ("source", "patches", "libraries", "env", "steps", "scripts")


def inputs_of(build: dict[str, Any]) -> str:
    """A hash that changes when the recipe would build something else."""
    return hashlib.sha256(json.dumps([build[key] for key in INPUTS]).encode()).hexdigest()


def record_of(manifest: dict[str, Any]) -> dict[str, Any]:
    plan, proof = manifest["plan"], manifest["verification"]
    (build,) = [build for build in plan["builds"] if build["recipe"] == manifest["recipe"]]
    versions = {name: plan["toolchain"][name] for name in ("cuda", "gcc", "cudnn", "python")}
    return {
        **{key: manifest[key] for key in ("schema", "recipe", "version", "origin")},
        "targets": plan["targets"],
        "toolchain": {name: version for name, version in versions.items() if version},
        "result": {
            "verdict": proof["verdict"],
            "ran_on_gpu": proof["ran_on_gpu"],
            "modules": sum(file["modules"] for file in proof["files"] if file["rule"] != "any"),
            "checks": [check["name"] for check in proof["checks"]],
        },
        "cost": manifest["cost"],
        "artifact": manifest["artifact"],
        "inputs": inputs_of(build),
        "patches": {Path(patch["file"]).name: patch["sha256"] for patch in build["patches"]},
    }


if __name__ == "__main__":
    print(json.dumps(record_of(json.loads(Path(sys.argv[1]).read_text())), indent=2))
