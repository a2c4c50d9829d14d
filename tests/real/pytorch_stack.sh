#!/usr/bin/env bash
# Usage: tests/real/pytorch_stack.sh SM FOLDER
# Tries PyTorch 2.6.0, torchvision and torchaudio with other people's packages, and as a bundle.
# It builds what the cache lacks. FOLDER gets about 15 GB. OpenCV needs libGL (Debian: libgl1).
set -euo pipefail
# shellcheck source=tests/real/as_a_user.sh
source "$(dirname "$(readlink -f "$0")")/as_a_user.sh"
sm=$1
target=(--sm "$sm" --cuda 11.8)
mkdir -p "$2" && cd "$2"
uses=$root/tests/real/pytorch_stack.py

echo "== the wheels stay ours when other packages are installed later"
"$oldgpu" build pytorch@2.6.0 torchvision torchaudio "${target[@]}" --out out
new_python env
env/bin/pip install -q -c out/constraints.txt out/*.whl
env/bin/pip install -q -c out/constraints.txt --upgrade ultralytics easyocr soundfile
env/bin/pip check
hidden env/bin/python "$uses" "$sm" ours nms yolo easyocr wav

echo "== an extension, built with no recipe"
rm -rf extension && cp -r "$root/tests/fixtures/extension" .
"$oldgpu" build pytorch@2.6.0 ./extension "${target[@]}" --out extended
env/bin/pip install -q --force-reinstall --no-deps extended/twice-*.whl
env/bin/pip check
hidden env/bin/python "$uses" "$sm" ours extension

echo "== an extension, compiled in oldgpu shell"
(cd extension && "$oldgpu" shell torchvision@0.21.0 "${target[@]}" -- python setup.py bdist_wheel)
"$oldgpu" verify extension/dist/*.whl --sm "$sm"
env/bin/pip install -q --force-reinstall --no-deps extension/dist/*.whl
hidden env/bin/python "$uses" "$sm" extension

echo "== a bundle, installed with no network"
"$oldgpu" bundle pytorch@2.6.0 torchvision "${target[@]}" --with ultralytics --out bundle
tar -C bundle -xf bundle/*.tar
new_python lab
# Its last step is the probe, which says no on a machine without a Kepler card.
hidden bundle/*/install.sh lab/bin/python || [[ $? == 1 ]]
lab/bin/pip check
hidden lab/bin/python "$uses" "$sm" ours nms yolo
