#!/bin/sh
# Kaldi has no `make install`. Run in its src folder, this copies what it built to the folder $1.
set -eu

mkdir -p "$1/bin" "$1/lib" "$1/test"
find ./*bin -maxdepth 1 -type f -perm -u+x ! -name '*.*' -exec cp -t "$1/bin" {} +
cp -L lib/*.so "$1/lib"
cp cudamatrix/cu-vector-test cudamatrix/cu-matrix-test "$1/test"
# Kaldi always compiles with -g, which makes gigabytes.
strip --strip-debug "$1"/bin/* "$1"/lib/* "$1"/test/*
