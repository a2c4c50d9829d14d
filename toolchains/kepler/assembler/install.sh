# shellcheck shell=sh
set -eu
recipe=$1 toolkit=$2 out=$3

mkdir -p "$out/bin" "$out/nvvm/bin" "$out/include/sm_30"
for source in "$recipe"/*.cpp "$recipe"/cuda/*.cpp; do echo "#include \"$source\""; done >all.cpp
g++ -std=c++20 -O1 -s -I"$recipe" all.cpp -ldl -o "$out/bin/nvcc"
for stage in nvvm/bin/cicc bin/ptxas bin/nvlink bin/fatbinary; do ln -f "$out/bin/nvcc" "$out/$stage"; done

cp "$recipe/arch.h" "$recipe/intrinsics.h" "$out/include/sm_30"
# The toolkit's own definitions for sm_32, as templates, which give way to a program's own.
{
  grep '__device_builtin__' "$toolkit/include/sm_32_atomic_functions.h" | sed 's/^extern/extern "C"/'
  sed -e 's/__CUDA_ARCH__ >= 320/1/' -e 's/_DECL__ static /_DECL__ template <int = 0> static /' \
    "$toolkit/include/sm_32_intrinsics.hpp" "$toolkit/include/sm_32_atomic_functions.hpp" |
    sed 's/\(__SM_32_[A-Z_]*\)_HPP__/\1_FOR_SM_30__/'
} >"$out/include/sm_30/of_sm_32.h"
