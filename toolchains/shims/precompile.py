"""Compiles with a precompiled header, where that gives GCC the same lines as a plain compile.

ccache runs this in front of g++ on a miss. $OLDGPU_PRECOMPILE lists the choices, best first: each
is a header, or several joined by `+`. The first that the source includes anyway is taken. The
object's key is the plain text, in $OLDGPU_PLAIN_TEXT, so a precompiled header cannot make it stale.
The header goes first, as in CMake; whoever lists it says that its place does not matter.
"""

import fcntl
import hashlib
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

ENTERED_FILE = re.compile(rb'\n# 1 "([^"]*)" 1')
# Markers, and the types that glibc 2.17 spells in two ways, by which of its headers comes first.
NOT_COMPARED = re.compile(rb"\n(?:# \d|#pragma GCC pch_preprocess|typedef [a-z ]*int\d+_t\b).*")
PACKS = re.compile(rb"\n#pragma pack\b")
WITH_FILE_NAME = ("-o", "-MF", "-MT", "-MQ")
NO_PART_IN_THE_CODE = re.compile(r"-c$|-o$|-M|-W(?![apl],)")
MERE_WARNING = re.compile(r"-W(?![apl],|error=|no-)")


def output_of(*command: str | Path) -> bytes:
    return subprocess.run(command, capture_output=True, check=True).stdout


def lines_of(text: bytes) -> Counter[bytes]:
    lines = NOT_COMPARED.sub(b"", b"\n" + text).split(b"\n")
    return Counter(filter(None, map(bytes.strip, lines)))


def choice_for(text: bytes) -> list[str]:
    entered = os.fsdecode(b"\n".join(ENTERED_FILE.findall(text))) + "\n"
    choices = (choice.split("+") for choice in os.environ["OLDGPU_PRECOMPILE"].split())
    return next((c for c in choices if all(f"/{header}\n" in entered for header in c)), [])


def is_fresh(text: Path) -> bool:
    files = set(ENTERED_FILE.findall(text.read_bytes()))
    return max(map(os.path.getmtime, files)) < text.stat().st_mtime


def precompile(command: list[str], headers: list[str]) -> Path:
    """A header that includes these. Beside it are its .gch, and its preprocessed text as .ii."""
    name = hashlib.sha256(repr((os.getcwd(), command, headers)).encode()).hexdigest()
    header = Path(os.environ["TMPDIR"], "precompiled", f"{name}.hpp")
    text = header.with_suffix(".ii")
    header.parent.mkdir(exist_ok=True)
    with header.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (text.exists() and is_fresh(text)):
            text.unlink(missing_ok=True)
            header.write_text("".join(f"#include <{name}>\n" for name in headers))
            output_of(*command, "-w", "-MD", "-x", "c++-header", header, "-o", f"{header}.gch")
            text.write_bytes(output_of(*command, "-w", "-E", header))
    return header


def without_mere_warnings(options: list[str]) -> list[str]:
    """A precompiled header forgets which warnings its pragmas turned off, so they would flood."""
    if "-Werror" in options:
        return options
    return [word for word in options if not MERE_WARNING.match(word)]


def compiles_quickly(compiler: str, options: list[str], source: str) -> bool:
    plain = Path(os.environ["OLDGPU_PLAIN_TEXT"]).read_bytes()
    headers = choice_for(plain)
    lists_headers = not {"-MD", "-MMD"}.isdisjoint(options)
    if not headers or lists_headers != ("-MF" in options):
        return False
    shared = [
        word
        for before, word in zip(["", *options], options, strict=False)
        if before not in WITH_FILE_NAME and not NO_PART_IN_THE_CODE.match(word)
    ]
    header = precompile([compiler, *shared], headers)
    quick = (compiler, "-include", header)
    rest = output_of(*quick, *shared, "-E", "-fpch-preprocess", source)
    if PACKS.search(rest):
        return False  # It may be meant for the header.
    if lines_of(header.with_suffix(".ii").read_bytes() + rest) != lines_of(plain):
        return False
    output_of(
        *quick, *without_mere_warnings(options), *(["-fpch-deps"] if lists_headers else []), source
    )
    if lists_headers:
        # The next run starts without our header, and the build tool would compile again for that.
        listing = Path(options[options.index("-MF") + 1])
        listing.write_bytes(listing.read_bytes().replace(bytes(header), os.fsencode(source)))
    return True


def main() -> None:
    command = sys.argv[1:]
    try:
        if "-c" in command and compiles_quickly(command[0], command[1:-1], command[-1]):
            return
    except (OSError, subprocess.CalledProcessError):
        pass  # The plain compile works, or says what is wrong.
    os.execvp(command[0], command)


if __name__ == "__main__":
    main()
