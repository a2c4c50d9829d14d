#!/bin/sh
# Rids the build's copy of the source of what ties it to the machine that it was written on.
set -eu

find . -type f -name CMakeCache.txt -delete

on_build_files() {
  find . -type f \( -iname '*makefile*' -o -name '*.mk' -o -name '*.cmake' -o -name CMakeLists.txt \
    -o -name setup.py -o -name configure -o -name meson.build \) -exec "$@" {} +
}

# In some projects $CUDAARCHS wins by itself, so the shim would not see what they name.
on_build_files sed -nE 's/^[^#]*CUDA_ARCHITECTURES[[:space:]]+"?(native|[0-9][-0-9;realvitu ]*).*/\1/p' |
  sed -E -e 's/[0-9]+/sm_&/g' -e 's/native/=&/' -e "s/\$/ -> $CUDAARCHS/" \
    >>"${CCACHE_STATSLOG%/*}/replaced-architectures.log"

# With no GPU to look at, CMake would stop before nvcc's shim could replace this.
native='(CUDA_ARCHITECTURES[[:space:]]+)("native"|native\b)'
on_build_files sed -i -E -e '1s/^\xEF\xBB\xBF//' -e 's/\r$//' \
  -e "s#$native#\\1\"$CUDAARCHS\"#g" \
  -e "s#-march=native\\b#-march=${OLDGPU_CPU:-nehalem}#g" -e 's#-mtune=native\b#-mtune=generic#g' \
  -e "s#(/usr/local|/opt)/cuda(-[0-9.]*[0-9])?\\b#$CUDA_HOME#g" \
  -e "s#/usr/bin/nvcc\\b#$CUDA_HOME/bin/nvcc#g" \
  -e "s#/usr/bin/(gcc|g\\+\\+)(-[0-9.]*[0-9])?([^[:alnum:]_-]|\$)#${CUDAHOSTCXX%/*}/\\1\\3#g"

# A copy's dates mean nothing. So all sources get one date, and whatever was compiled elsewhere an
# older one: if there is a rule for it, it is compiled again.
find . -type f -exec touch -d 2020-01-01 {} +
find . -type f \( -name '*.[oa]' -o -name '*.ptx' -o -name '*.cubin' -o -name '*.fatbin' \) \
  -exec touch -d 2000-01-01 {} +
find . -type f \( -perm -u+x -o ! -name '*.*' -o -name '*.so*' \) -exec sh -ec '
  for file; do
    [ "$(od -An -N4 -tx1 "$file")" != " 7f 45 4c 46" ] || touch -d 2000-01-01 "$file"
  done' sh {} +
