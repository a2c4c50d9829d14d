#!/bin/sh
# In faiss's `oldgpu shell`: builds its Python module into faiss/ as the recipe does, but as PTX.
set -eu
build=$OLDGPU_SOURCE/with-ptx
cmake -S "$OLDGPU_SOURCE" -B "$build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CUDA_ARCHITECTURES=30-virtual \
  -DFAISS_OPT_LEVEL=generic -DBUILD_TESTING=OFF -DBLA_VENDOR=OpenBLAS "-DPython_EXECUTABLE=$(command -v python)"
cmake --build "$build" --target swigfaiss
env -C "$build/faiss/python" python setup.py --quiet build --build-lib "$PWD/faiss"
ldd faiss/faiss/_swigfaiss.so | grep -oE '/\S+/lib(openblas|gfortran|quadmath|gomp)\S+' | xargs cp -t faiss
