schema: 1

# A step sees only these of the host's programs. The others differ too much between machines.
from_host: >-
  [ arch awk base64 basename bash cat chmod cksum cmp comm cp csplit cut dash date dd df diff dir
  dirname du echo egrep env expand expr false fgrep find flock fmt fold getconf getopt grep groups
  gunzip gzip head hostname id install join kill ldd link ln locale ls md5sum mkdir mkfifo mktemp mv
  nice nl nohup nproc od paste printenv printf pwd readlink realpath rev rm rmdir sed seq setsid sh
  sha1sum sha256sum sha512sum shuf sleep sort split stat stdbuf sync tac tail tar tee test timeout
  touch tr true truncate tsort tty uname unexpand uniq unlink wc which whoami xargs yes zcat

# A step or shell script that names one of these gets it, unless the recipe's `tools` have it.
pinned:
  autoconf: [autoconf, make=4.4]
  automake: [automake, make=4.4]
  autoreconf: [automake, autoconf, libtool, make=4.4]
  bison: [bison]
  cmake: [cmake=3.26, ninja=1.12]
  configure: [make=4.4]
  flex: [flex]
  git: [git]
  make: [make=4.4]
  meson: [meson, ninja=1.12]
  ninja: [ninja=1.12]
  patch: [patch]
  perl: [perl]
  pkg-config: [pkg-config]
  python: [python=3.10]
  python3: [python=3.10]
  swig: [swig]
  unzip: [unzip]

# The scripts in shims/, which stand between a build and its compilers.
shims: [ccache, heap, gcc-pass, precompile.py, nvcc, nvcc-passes.py, replace-archs.py, isolate, front-end, host-pass]

# Lock files of release 0.1 hold these too. They are ours, so they need nobody's consent.
former_env:
  CC: ${gcc}/bin/gcc
  CXX: ${gcc}/bin/g++
  CMAKE_C_COMPILER_LAUNCHER: ${bin}/ccache
  CMAKE_CXX_COMPILER_LAUNCHER: ${bin}/ccache
  CMAKE_CUDA_COMPILER_LAUNCHER: ${bin}/ccache
