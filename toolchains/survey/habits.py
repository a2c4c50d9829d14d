"""What a project's build takes for granted, and an environment can give it."""

import re

from cuda_use import BUILD, CODE
from draft import Draft
from source import Source

# The defaults set the commoner ones.
NAMES_THE_TOOLKIT = (
    r"\bCUDA_?(?:DIR|ROOT_DIR|INSTALL_(?:PATH|DIR)|TOOLKIT_(?:ROOT(?:_DIR)?|PATH|DIR))\b"
)
RUNS_CMAKE = r"""["']cmake["' ]|(?m:^\t.*\bcmake\s)"""
RUNS_MAKE = r"""["']make["' ]|(?m:^\t.*(?:\bmake\b|\$[({]MAKE\b))"""
# Thrust's headers once included each other, so old code leaves these out.
THRUST_HEADERS = {
    "count": r"count(?:_if)?",
    "extrema": r"(?:min|max|minmax)_element",
    "host_vector": r"host_vector",
    "remove": r"remove(?:_if)?",
    "sequence": r"sequence",
    "sort": r"(?:stable_)?sort(?:_by_key)?",
    "unique": r"unique(?:_by_key)?",
}


def describe(source: Source, draft: Draft) -> None:
    build = "\n".join(map(source.code, source.named(BUILD)))
    scripts = "\n".join(map(source.code, source.named(r"^(?:setup\.py|(?:GNU)?[Mm]akefile)$")))
    for name in sorted(set(re.findall(NAMES_THE_TOOLKIT, build))):
        draft.env[name] = "${cuda}"
    if re.search(RUNS_CMAKE, scripts) and re.search(RUNS_MAKE, scripts):
        draft.env["CMAKE_GENERATOR"] = "Unix Makefiles"
    if headers := missing_thrust_headers(source):
        draft.env["NVCC_APPEND_FLAGS"] = " ".join(f"-include thrust/{name}.h" for name in headers)


def missing_thrust_headers(source: Source) -> list[str]:
    code = "\n".join(text for text in map(source.text, source.named(CODE)) if "thrust" in text)
    return [
        header
        for header, names in THRUST_HEADERS.items()
        if re.search(rf"\bthrust::{names}\s*[(<]", code) and f"thrust/{header}.h" not in code
    ]
