"""Makes what a GCC links run on manylinux2014, whose C++ runtime is that of GCC 4.8.

The linker takes each symbol from 4.8's shared libraries if they have it, and the rest from a copy
of this GCC's static library. So a process has one C++ runtime, the system's, and exceptions,
strings and streams cross between libraries as usual. Red Hat's devtoolset works this way.

Runs inside the compiler's folder, which has 4.8's libraries in old-runtime/.
"""

import re
import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path

SYMTAB, DYNSYM = 2, 11
SECTION = struct.Struct("<IIQQQQIIQQ")
SYMBOL = struct.Struct("<IBBHQQ")
LOCAL, GLOBAL = 0, 1


def definitions(data: bytearray, start: int, table_type: int) -> Iterator[tuple[bytes, int]]:
    """The name and position of each non-local symbol defined by the ELF file at `start`."""
    (headers,) = struct.unpack_from("<Q", data, start + 0x28)
    (count,) = struct.unpack_from("<H", data, start + 0x3C)
    sections = [SECTION.unpack_from(data, start + headers + i * SECTION.size) for i in range(count)]
    for _, kind, _, _, offset, size, link, *_ in sections:
        if kind != table_type:
            continue
        names = start + sections[link][4]
        for position in range(start + offset, start + offset + size, SYMBOL.size):
            name, info, _, section, _, _ = SYMBOL.unpack_from(data, position)
            if section != 0 and info >> 4 != LOCAL:
                yield bytes(data[names + name : data.index(0, names + name)]), position


def objects(archive: bytearray) -> Iterator[int]:
    position = len(b"!<arch>\n")
    while position < len(archive):
        size = int(archive[position + 48 : position + 58])
        position += 60
        if archive.startswith(b"\x7fELF", position):
            yield position
        position += size + size % 2


def without_shared_symbols(static: Path, shared: Path) -> bytearray:
    """The archive, with each definition that `shared` also has turned into a reference to it.

    Otherwise one new function would bring along private copies of old state, such as the empty
    string's storage, and freeing another library's empty string would crash.
    """
    exported = {name for name, _ in definitions(bytearray(shared.read_bytes()), 0, DYNSYM)}
    archive = bytearray(static.read_bytes())
    for start in objects(archive):
        for name, position in list(definitions(archive, start, SYMTAB)):
            if name in exported:
                name_offset, info, *_ = SYMBOL.unpack_from(archive, position)
                SYMBOL.pack_into(
                    archive, position, name_offset, GLOBAL << 4 | info & 15, 0, 0, 0, 0
                )
    return archive


def replace(path: Path, text: str) -> None:
    path.unlink(missing_ok=True)  # It may be a link to a file that others share.
    path.write_text(text)


def main() -> None:
    (folder,) = Path("lib/gcc/x86_64-conda-linux-gnu").iterdir()
    for library in Path("old-runtime").iterdir():
        library.rename(folder / library.name)
    Path("old-runtime").rmdir()

    (static,) = {path.resolve() for path in Path().glob("**/libstdc++.a")}
    newer = folder / "libstdc++-newer.a"
    newer.write_bytes(without_shared_symbols(static, folder / "libstdc++-4.8.so"))
    subprocess.run(["bin/ranlib", "-D", newer], check=True)
    replace(folder / "libstdc++.so", "INPUT(libstdc++-4.8.so libstdc++-newer.a)\n")
    replace(folder / "libgcc_s.so", "GROUP(libgcc.a libgcc_s-4.8.so)\n")

    # Each library keeps its copy of the newer parts to itself.
    specs = (folder / "specs").read_text().rstrip()
    replace(folder / "specs", f"{specs}\n\n*link:\n+ --exclude-libs={newer.name}\n\n")

    # 4.8's locales have no facets for the C++11 string ABI, so the older ABI is the default.
    (config,) = {path.resolve() for path in Path().glob("**/bits/c++config.h")}
    text, count = re.subn(r"(define _GLIBCXX_USE_CXX11_ABI) 1", r"\1 0", config.read_text())
    if count != 1:
        raise SystemExit(f"{config} does not set the default ABI as expected")
    replace(config, text)


if __name__ == "__main__":
    main()
