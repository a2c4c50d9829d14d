"""Input past the limits in docs/formats.md is refused, in 2 GiB of address space."""

import struct
import subprocess
import tarfile
import zlib

import pytest
from conftest import TOOLS, archive_origin, oldgpu

# The cap on CPU time is for a runaway, and no measure of speed.
CAPPED = ("prlimit", f"--as={2 << 30}", "--cpu=60")


def refusal(*arguments):
    return oldgpu(*arguments, wrapper=CAPPED, code=2).stderr


def doubling():
    return "a0: &a0 x\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))


YAML = {
    "large": (lambda: "# padding\n" * 1_000_000, "larger than"),
    "deep": (lambda: "a: " + "[" * 1_000_000, "nested deeper"),
    "wide": (lambda: "a: [" + "x," * 4_000_000 + "]", "counting aliases"),
    "aliases": (doubling, "counting aliases"),
    "aliases of a long text": (
        lambda: f"a: &a {'x' * 4_000_000}\nb: [{'*a,' * 1000}]",
        "counting aliases",
    ),
}


@pytest.mark.parametrize("name", YAML)
def test_yaml(project, name):
    text, message = YAML[name]
    arguments = project.arguments("plan")
    (project.folder / "recipe.yaml").write_text(text())
    error = refusal(*arguments)
    assert message in error
    assert "recipe.yaml" in error


MANY_KEYS = "{" + ",".join(f'"{number}": 0' for number in range(1_000_000)) + "}"


def test_input_with_no_end():
    assert "limit of 64 MiB" in refusal("doctor", "--from", "/dev/zero")
    assert "limit of 16 MiB" in refusal("build", "--lock", "/dev/zero")


@pytest.mark.parametrize(
    "value",
    ["[" * 4_000_000 + "]" * 4_000_000, "[" + "{}," * 5_000_000 + "{}]", MANY_KEYS],
    ids=["deep", "wide", "many keys"],
)
def test_a_lock_file(tmp_path, value):
    (tmp_path / "a.lock.json").write_text('{"schema": 1, "builds": ' + value + "}")
    assert "a.lock.json" in refusal("build", "--lock", tmp_path / "a.lock.json")


def test_a_tarball_that_grows_without_end(project, serve, tmp_path):
    def packed(data):
        return subprocess.check_output([TOOLS / "zstd", "-c"], input=data)

    entry = tarfile.TarInfo("top/zeros")
    entry.size = 100 << 20
    data = packed(entry.tobuf() + bytes(entry.size)) * 1000
    (tmp_path / "a.tar.zst").write_bytes(data)
    assert "no real archive" in refusal("verify", tmp_path / "a.tar.zst", "--sm", "35")

    url = serve(lambda request: request.send(data)) + "/a.tar.zst"
    project.origins[:] = [archive_origin("web", url, data)]
    project.recipe["steps"] = [{"name": "nothing", "run": ["true"]}]
    assert "no real archive" in refusal(*project.arguments(), "--until", "nothing")


def test_a_wheel_whose_header_lies_about_its_size(tmp_path):
    deflate = zlib.compressobj(wbits=-15)
    start = deflate.compress(b"\x7fELF") + deflate.flush(zlib.Z_FULL_FLUSH)
    zeros = deflate.compress(bytes(10 << 20)) + deflate.flush(zlib.Z_FULL_FLUSH)
    data = start + zeros * 400 + deflate.flush()
    fields = struct.pack("<HHHHHIIIHH", 20, 0, 8, 0, 0, 0, len(data), 1000, 4, 0)
    local = b"PK\3\4" + fields + b"a.so" + data
    central = b"PK\1\2\x14\0" + fields + bytes(14) + b"a.so"
    end = b"PK\5\6" + struct.pack("<4HIIH", 0, 0, 1, 1, len(central), len(local), 0)
    (tmp_path / "a.whl").write_bytes(local + central + end)
    assert "a.whl" in refusal("verify", tmp_path / "a.whl", "--sm", "35")
