#!/bin/sh
# Usage, in `oldgpu shell`: programs.sh MAJOR. Builds the programs into this folder, for cuBLAS MAJOR.
set -eu
here=$(dirname "$0")
real=libcublas.so.$1

cp "$CUDA_HOME/lib64/liboldgpu_blas.so" .
nm -D --defined-only "$CUDA_HOME/lib64/$real" | sed -n 's/.* T \(cublas[^@]*\)@@.*/pass_on \1/p' |
  cat "$here/pass_on.s" - >jumps.s
echo "$real { global: cublas*; stand_in_gauges; local: *; };" >exports
g++ -std=c++17 -O1 -fPIC -shared -DMAJOR="$1" -I"$CUDA_HOME/include" "$here/refusing_cublas.cpp" jumps.s \
  "-Wl,-soname,$real,--version-script,exports" -ldl -pthread -o "$real"
rm jumps.s exports

for source in "$here/products.cpp" "$here/compare.cpp"; do
  g++ -std=c++20 -O1 -I"$CUDA_HOME/include" "$source" -L"$CUDA_HOME/lib64" -lcublas \
    -lcudart_static -ldl -lrt -pthread -o "$(basename "$source" .cpp)"
done
if [ "$1" = 10 ]; then
  g++ -fPIC -shared -I"$CUDA_HOME/include" "$here/as_kepler.cpp" -ldl -o as_kepler.so \
    -L"$CUDA_HOME/lib64" -Wl,--no-as-needed -lcudart # Python loads it where RTLD_NEXT would not look.
  cp "$CUDA_HOME/lib64/libcublasLt.so.10" "$CUDA_HOME/lib64/libcudart.so.11.0" .
  cp "$CUDA_HOME/lib64/$real" real-cublas.so
  nvcc -std=c++17 -O2 -gencode='arch=compute_30,code=[sm_30,compute_30]' "$here/lowered.cu" -o lowered
fi
