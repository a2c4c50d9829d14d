#!/usr/bin/env bash
# Usage: tests/real/pytorch_stack.sh FOLDER
# Tries PyTorch, torchvision and torchaudio for sm_35 with other people's packages, and as a bundle.
# It builds what the cache lacks. FOLDER gets about 15 GB. OpenCV needs libGL (Debian: libgl1).
set -euo pipefail
# shellcheck source=tests/real/as_a_user.sh
source "$(dirname "$(readlink -f "$0")")/as_a_user.sh"
mkdir -p "$1" && cd "$1"
uses=$root/tests/real/pytorch_stack.py

echo "== the wheels stay ours when other packages are installed later"
"$oldgpu" build pytorch torchvision torchaudio --sm 35 --out out
new_python env
env/bin/pip install -q -c out/constraints.txt out/*.whl
env/bin/pip install -q -c out/constraints.txt --upgrade ultralytics easyocr soundfile
env/bin/pip check
hidden env/bin/python "$uses" ours nms yolo easyocr wav

echo "== an extension, compiled in oldgpu shell"
rm -rf extension && cp -r "$root/tests/fixtures/extension" .
(cd extension && "$oldgpu" shell torchvision --sm 35 -- python setup.py bdist_wheel)
"$oldgpu" verify extension/dist/*.whl --sm 35
env/bin/pip install -q --force-reinstall extension/dist/*.whl
hidden env/bin/python "$uses" extension

echo "== a bundle, installed with no network"
"$oldgpu" bundle pytorch torchvision --sm 35 --with ultralytics --out bundle
tar -C bundle -xf bundle/*.tar
new_python lab
# Its last step is the probe, which says no on a machine without a Kepler card.
hidden bundle/*/install.sh lab/bin/python || [[ $? == 1 ]]
lab/bin/pip check
hidden lab/bin/python "$uses" ours nms yolo
