#pragma once

#include <string_view>

/// The scripts that stand between a build tool and its compilers.
namespace oldgpu {

/// Recipes call this as `ccache`. The placeholder is the real one.
inline constexpr std::string_view ccache_script = R"(#!/bin/sh
# Without a list of headers ccache would judge nvcc's input by the host pass alone, and return a
# stale object after an edit under `#if __CUDA_ARCH__`.
case $1 in
  nvcc | */nvcc) case " $* " in *" -MD "* | *" -MMD "*) ;; *) export CCACHE_RECACHE=1 ;; esac ;;
esac
exec {} "$@"
)";

/// ccache runs this before each compiler that it really starts.
inline constexpr std::string_view isolate_script = R"sh(#!/bin/sh
# nvcc writes process ids, temporary names and a hash of the source file's date into objects, so
# give it the same ones each time. The date is a copy's, since build tools need the real one.
case $1 in */nvcc) ;; *) exec "$@" ;; esac
copies=$(mktemp -d) || exit
trap 'rm -rf "$copies"' EXIT
previous=
for word; do
  case $word in *.cu | *.cpp | *.cc | *.cxx | *.c)
    if [ -f "$word" ] && [ "$previous" != -o ]; then
      cp "$word" "$copies/$#" && touch -t 202001010000 "$copies/$#" || exit
      set -- --ro-bind "$copies/$#" "$(readlink -f "$word")" "$@"
    fi ;;
  esac
  previous=$word
done
for tool in /oldgpu/cuda/nvvm/bin/cicc /oldgpu/cuda/bin/cudafe++; do
  [ "$(readlink -e "$tool")" != "$tool" ] || set -- --ro-bind /oldgpu/bin/front-end "$tool" "$@"
done
TMPDIR=/nvcc /oldgpu/helpers/bin/bwrap --dev-bind / / --tmpfs /nvcc \
  --ro-bind /oldgpu/cuda /nvcc/oldgpu/cuda --unshare-user --unshare-pid --die-with-parent "$@"
)sh";

/// `isolate_script` lays this over nvcc's front ends.
inline constexpr std::string_view front_end_script = R"sh(#!/bin/sh
real=/nvcc$(readlink -e "$0")
# Older toolkits, such as 11.2, hash the date of the preprocessed file.
touch -c -t 202001010000 /nvcc/*.ii
# nvcc starts its tools through /bin/sh, and only some shells fork for that. So use up process ids
# until the next is a round number.
last=0
until [ $((last % 50)) = 49 ]; do
  : &
  last=$!
done
"$real" "$@"
status=$?
[ $status != 137 ] || kill -KILL $$ # So that nvcc reports a kill for memory as one.
exit $status
)sh";

}  // namespace oldgpu
