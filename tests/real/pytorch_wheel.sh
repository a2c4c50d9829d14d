#!/usr/bin/env bash
# Usage: tests/real/pytorch_wheel.sh SM FOLDER
# Tries the wheel of PyTorch 2.6.0 for sm_30 or sm_35 as a user would, with the cache hidden.
# It builds what the cache lacks. Needs qemu-x86_64 (Debian: qemu-user). FOLDER gets about 5 GB.
set -euo pipefail
# shellcheck source=tests/real/as_a_user.sh
source "$(dirname "$(readlink -f "$0")")/as_a_user.sh"
sm=$1
mkdir -p "$2" && cd "$2"
checks=$root/recipes/pytorch/checks.py
request=(pytorch@2.6.0 --sm "$sm" --cuda 11.8)
"$oldgpu" build "${request[@]}" --out out
wheel=$(echo out/torch-*.whl)

echo "== a clean environment"
new_python env
# PyTorch 2.6's conftest.py uses a hook argument that newer pytest has dropped.
env/bin/pip install -q "$wheel" torch==2.6.0 numpy pytest==7.3.2 expecttest hypothesis auditwheel

echo "== the recipe's checks"
hidden env/bin/python "$checks" identity "2.6.0+cu118.sm$sm" "${sm:0:1}.${sm:1}"
for check in algebra exceptions train all-reduce default-back-end; do hidden env/bin/python "$checks" "$check"; done
((sm < 35)) || hidden env/bin/python "$checks" cudnn

echo "== the tag, by auditwheel's tables"
# Its overall verdict is no use: it counts NVIDIA's libraries, which pip brings, as missing.
# It reads those too, so it must find the pinned ones and not another toolkit's of the same name.
packages=$PWD/env/lib/python3.10/site-packages
pinned=$(printf '%s:' "$packages"/nvidia/*/lib)
LD_LIBRARY_PATH=${pinned%:} PATH=$PWD/env/bin:$PATH auditwheel show "$wheel" | tee audit.txt
tr '\n' ' ' <audit.txt | grep -E 'constrains the platform tag to "manylinux_2_(5|12|17)_' >/dev/null

echo "== every library but the system's own comes from the environment"
hidden env/bin/python -c '
import sys, torch
files = {line.split(maxsplit=5)[-1].strip() for line in open("/proc/self/maps") if ".so" in line}
assert any("libcurand" in file for file in files)
system = ("ld-", "libc.", "libc-", "libdl", "libm.", "libm-", "libpthread", "librt", "libstdc++", "libutil")
others = [f for f in files if not f.startswith(sys.prefix) and not f.split("/")[-1].startswith(system)]
assert not others, others'

echo "== every fatbin has sm_$sm"
library=$packages/torch/lib/libtorch_cuda.so
modules=$("$oldgpu" verify "$library" --sm "$sm" --json | env/bin/python -c 'import json, sys; print(json.load(sys.stdin)["files"][0]["modules"])')
"$("$oldgpu" toolchain path 11.8)/bin/cuobjdump" -all --list-elf "$library" >cubins.txt
[[ $(grep -c "[.]sm_${sm}[.]cubin" cubins.txt) == "$modules" && $(wc -l <cubins.txt) == "$modules" ]]
echo "$modules by both oldgpu and cuobjdump"

echo "== a CPU with no AVX"
hidden qemu-x86_64 -cpu Nehalem env/bin/python "$checks" algebra

echo "== driver 470 with no device"
mkdir -p catalog/recipes && cp -r "$root/tests/fixtures/drivers" catalog/recipes/
drivers=$("$oldgpu" build drivers --sm 35 --catalog catalog --until fetch | sed 's/.*, in //')
cp -r "$drivers/source/470" .
hidden --setenv LD_LIBRARY_PATH "$PWD/470" env/bin/python -c '
import pytest, torch
assert not torch.cuda.is_available() and torch.cuda.device_count() == 0
# A driver that is missing or too old gives another message.
with pytest.raises(RuntimeError, match="No CUDA GPUs are available"):
    torch.cuda.init()'

echo "== PyTorch's own tests"
# shellcheck disable=SC2016 # The inner shell expands it.
"$oldgpu" shell "${request[@]}" -- sh -c 'cp -r "$OLDGPU_SOURCE/test" .'
# A process each: one test waits for a warning that PyTorch gives only once.
for file in test_{view_ops,indexing,type_promotion,numpy_interop,sort_and_select,shape_ops}.py \
  nn/test_{pooling,dropout}.py; do
  hidden --chdir "$PWD/test" ../env/bin/python -m pytest -q -p no:cacheprovider --disable-warnings "$file"
done
