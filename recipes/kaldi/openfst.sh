#!/bin/sh
# Usage: openfst.sh SOURCE JOBS. Run in Kaldi's tools folder, this installs OpenFst in openfst/.
set -eu

if [ ! -f openfst-build/Makefile ]; then
  rm -rf openfst-build
  cp -R "$1" openfst-build
  chmod -R u+w openfst-build
  # With equal times, make does not look for the autotools that made these files.
  find openfst-build -exec touch -r "$0" {} +
  prefix=$PWD/openfst
  (cd openfst-build && ./configure --prefix="$prefix" --libdir="$prefix/lib" --disable-static \
    --enable-far --enable-ngram-fsts --enable-lookahead-fsts CXXFLAGS="-O2 $CXXFLAGS" LIBS=-ldl)
fi
make -C openfst-build -j"$2"
make -C openfst-build install
