#!/bin/sh
# In llama.cpp's `oldgpu shell`: builds it into llama/ as the recipe does, with PTX and ggml's tests.
set -eu
unset OLDGPU_REPLACE_ARCHS
build=$OLDGPU_SOURCE/with-ptx
cmake -S "$OLDGPU_SOURCE" -B "$build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CUDA_ARCHITECTURES=30-virtual \
  -DLLAMA_BUILD_EXAMPLES=OFF -DLLAMA_BUILD_APP=OFF -DLLAMA_OPENSSL=OFF -DLLAMA_USE_PREBUILT_UI=OFF
cmake --build "$build" --target test-backend-ops llama-server llama-quantize
mkdir -p llama
cp -a "$build/bin" llama/
