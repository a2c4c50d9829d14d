"""Usage: seeds.py FOLDER. Writes a first corpus for each target, with a real nvcc."""

import io
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "system"))
from conftest import DEMO, FIXTURES, in_toolchain, windows_library

SCRIPT = """
nvcc -Xcompiler -fPIC -arch=sm_35 -c demo.cu -o plain.o
nvcc -Xcompiler -fPIC -arch=sm_50 -Xfatbin -compress-all -rdc=true -c demo.cu -o compressed.o
g++ -s -shared -Wl,-soname,libplain.so,-rpath,lib,-z,noseparate-code plain.o -o libplain.so
objcopy -O binary -j .nv_fatbin plain.o plain
objcopy -O binary -j __nv_relfatbin compressed.o compressed
nvcc -fatbin -arch=sm_37 -gencode=arch=compute_50,code=sm_50 demo.cu -o k80
nvcc -fatbin -arch=sm_37 -Xfatbin -compress-all demo.cu -o k80-compressed
"""

with tempfile.TemporaryDirectory() as scratch:
    Path(scratch, "demo.cu").write_bytes(DEMO)
    in_toolchain(scratch, SCRIPT)
    made = {file.name: file.read_bytes() for file in Path(scratch).iterdir()}

pastes = [case["text"] for case in tomllib.loads((FIXTURES / "pastes.toml").read_text()).values()]
wheel = io.BytesIO()
with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("METADATA", "Version: 1\nRequires-Dist: a[b] (==1+c) ; d\n\nbody")
    with archive.open("RECORD", "w", force_zip64=True) as record:
        record.write(b'"a,b",sha256=c,1\nRECORD,,\n')
    archive.writestr("stored", "text", zipfile.ZIP_STORED)

seeds = {
    "rewrite": [
        made["k80"],
        made["k80-compressed"],
        b"start" + made["k80-compressed"] * 2 + b"end",
    ],
    "zip": [wheel.getvalue()],
    "fatbin": [made["plain"], made["compressed"], made["compressed"] + made["plain"]],
    "binary": [made["compressed.o"], made["libplain.so"], windows_library(made["compressed"])],
    "paste": [*(text.encode() for text in pastes), pastes[0].encode("utf-16")],
    "version": [b"470.256.02|450.80", b"11.8.89|>=11.0 <12", b"3.5;sm_37, compute_120"],
}
for target, inputs in seeds.items():
    folder = Path(sys.argv[1], target)
    folder.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(inputs):
        (folder / f"seed-{number}").write_bytes(data)
