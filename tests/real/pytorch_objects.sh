#!/usr/bin/env bash
# Usage: tests/real/pytorch_objects.sh SM [EVERY]
# Compiles one in EVERY (default 80) of the objects that a build of PyTorch has made again, with an
# empty compiler cache, and compares the bytes.
set -euo pipefail

if [[ -z ${OLDGPU_SOURCE:-} ]]; then
  script=$(readlink -f "$0")
  exec "${OLDGPU:-$(dirname "$script")/../../oldgpu}" shell pytorch@2.6.0 --sm "$1" --cuda 11.8 -- \
    bash -c "$(<"$script")" - "${@:2}"
fi

again() {
  local object=$1 build=$OLDGPU_SOURCE/build command
  command=$(ninja -C "$build" -t commands -s "$object")
  mkdir -p "$(dirname "$object")"
  # nvcc hashes the current folder into some names, so only the output moves.
  env -C "$build" sh -c "${command//"$object"/$PWD/$object}" 2>/dev/null
  if cmp -s "$object" "$build/$object"; then echo "same $object"; else echo "DIFFERS $object"; fi
}
export -f again

cd "$(mktemp -d)"
# To turn ccache off would turn the precompiled headers off too.
export CCACHE_DIR=$PWD/ccache
# shellcheck disable=SC2016 # The inner shell expands it.
(cd "$OLDGPU_SOURCE/build" && find . -path '*.dir/*' -name '*.o' -printf '%P\n') | sort |
  awk -v every="${1:-80}" 'NR % every == 0' |
  xargs -P "$(nproc)" -n 1 bash -c 'again "$1"' - | tee verdicts
echo "$(grep -c ^same verdicts) of $(wc -l <verdicts) are the same, $(grep -c '^same.*[.]cu[.]o$' verdicts) of them CUDA"
[[ -s verdicts ]] && ! grep -q ^DIFFERS verdicts
