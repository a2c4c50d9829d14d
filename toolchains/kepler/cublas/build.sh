#!/bin/sh
# Usage: build.sh TOOLKIT OUT. Builds the layer, and gives it cuBLAS's place in the toolkit.
set -eu
here=$(dirname "$0")
toolkit=$1
view=$2
layer=liboldgpu_blas.so

if [ ! -e "$toolkit/lib64/libcublas.so" ]; then # Packages of CUDA 10 keep it in /usr/lib.
  echo "warning: $toolkit holds no cuBLAS, so nothing stands in for the calls that old GPUs lack" >&2
  exit 0
fi
real=$(readelf -d "$toolkit/lib64/libcublas.so" | sed -n 's/.*(SONAME).*\[\(.*\)\]/\1/p')
headers=$(sed -n 's/^#define CUBLAS_VER_MAJOR *\([0-9]*\).*/\1/p' "$toolkit/include/cublas_api.h")

set -- "$here/entries.cpp" "$here/fallback.cpp" "$here/staged.cpp" "$here/stream.cpp"
names=libcublas.so
if [ "$real" != "libcublas.so.$headers" ]; then
  set -- "$@" -DBRIDGE "$here/bridge.cpp" "$here/refused.cpp"
  names="$names libcublasLt.so"
fi

# Each of cuBLAS's functions gets a jump to the real one. It is weak, so that the sources win.
scratch=$(mktemp -d)
for name in $names; do
  set -- "$@" "$toolkit/lib64/$name"
  nm -D --defined-only "$toolkit/lib64/$name"
done >"$scratch/exports"
sed -n 's/.* T \(cublas[^@]*\)@@\(.*\)/pass_on \1, \2/p' "$scratch/exports" |
  cat "$here/pass_on.s" - >"$scratch/jumps.s"

# With a symbol version of its own, the layer is found whichever library was loaded first.
echo "OLDGPU_${headers}_ON_${real##*.} { global: cublas*; local: *; };" >"$scratch/version"

# Linked as C, so that a C program needs no C++ runtime.
mkdir -p "$view/lib64"
gcc -std=c++17 -O2 -Wall -Wextra -fPIC -fno-exceptions -isystem "$toolkit/include" \
  -DREAL_VERSION="\"$real\"" "$scratch/jumps.s" "$@" -ldl -lm -shared -s -o "$view/lib64/$layer" \
  "-Wl,-soname,$layer,--version-script,$scratch/version,-z,defs,-rpath,\$ORIGIN"
rm -r "$scratch"

# Every folder where a build may find cuBLAS. nvcc tries stubs/ first.
for folder in "$toolkit"/lib64 "$toolkit"/lib "$toolkit"/targets/*/lib; do
  [ -e "$folder/libcublas.so" ] || continue
  folder=$view${folder#"$toolkit"}
  mkdir -p "$folder/stubs"
  for name in $layer $names; do
    for link in "$folder/$name" "$folder/stubs/$name"; do
      [ -e "$link" ] || ln -sr "$view/lib64/$layer" "$link"
    done
  done
  for name in libcublas.so libcublasLt.so; do # The linker looks beside the layer for what that needs.
    ln -s "../$name.${real##*.}" "$folder/stubs/"
  done
done
