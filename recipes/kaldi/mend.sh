#!/bin/sh
# Usage: mend.sh MAKEFILE DRIVER.c. Run in Kaldi's src folder, after configure.
set -eu

"$CC" -O2 -fPIC -fvisibility=hidden -I"$CUDA_HOME/include" -c "$2" -o lazy-driver.o
ar rcsD lazy-driver.a lazy-driver.o
grep -qxF "include $1" kaldi.mk || printf '\nLAZY_DRIVER = %s\ninclude %s\n' "$PWD/lazy-driver.a" "$1" >>kaldi.mk
