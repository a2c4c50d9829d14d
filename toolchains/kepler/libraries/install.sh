# shellcheck shell=sh
# Makes a bridge for each library. It defines every function of 11.8's headers, so that any program
# links and loads. Each is adapted in NAME.cpp, or jumps to 10.2's, or returns "not supported".
set -eu
recipe=$1 toolkit=$2 out=$3
mkdir -p "$out/lib64"
export LC_ALL=C

defined_in() { nm -g --defined-only "$@" | awk '$2 == "T" { sub(/@.*/, "", $3); print $3 }' | sort; }

# bridge NAME SONAME STATUS HEADERS UNLIKE
# UNLIKE matches the functions that 10.2 has, but is not known to declare as 11.8 does.
bridge() {
  name=$1 old=$2 status=$3 headers=$4 unlike=$5
  set --
  : >"$name.alike"
  : >"$name.adapted"
  if [ -n "$old" ]; then
    [ -e "$toolkit/lib64/$old" ] || return 0 # No recipe of this build asked for it.
    defined_in -D "$toolkit/lib64/$old" | grep -Ev "^$name($unlike)" >"$name.alike"
    set -- "$toolkit/lib64/$old"
  fi
  if [ -e "$recipe/$name.cpp" ]; then
    g++ -std=c++17 -O2 -fPIC -fno-exceptions -I"$toolkit/include" -c "$recipe/$name.cpp"
    defined_in "$name.o" >"$name.adapted"
    set -- "$name.o" "$@"
  fi

  for header in $headers; do echo "#include <$header>"; done >"$name.h"
  g++ -E -P -I"$toolkit/include" "$name.h" | tr '\n' ' ' | grep -oE "\b${name}[A-Z]\w* *\([^*]" |
    sed 's/ *(.*//' | sort -u | comm -23 - "$name.adapted" >"$name.rest"
  {
    comm -12 "$name.rest" "$name.alike" | sed "s/.*/FORWARD(&, $old)/"
    comm -23 "$name.rest" "$name.alike" | sed "s/.*/REFUSE(&, $status)/"
  } >"$name.list"
  cat "$recipe/bridge.h" "$name.h" "$name.list" >"$name-bridge.cpp"

  # A version of their own keeps these names apart from those of any real library in the process.
  echo "OLDGPU_SM_30 { global: $name*; local: *; };" >"$name.map"
  gcc -O2 -fPIC -shared -s -I"$toolkit/include" "$name-bridge.cpp" "$@" \
    "-Wl,-z,defs,--version-script=$name.map,-soname,lib${name}_sm30.so.1,-rpath,\$ORIGIN" \
    -o "$out/lib64/lib${name}_sm30.so.1"
  ln -s "lib${name}_sm30.so.1" "$out/lib64/lib$name.so"
}

# Several GPUs at once, and callbacks.
bridge cufft libcufft.so.10 CUFFT_NOT_SUPPORTED "cufft.h cufftXt.h" \
  'Xt(ExecDescriptor|Free|Malloc|Memcpy|QueryPlan|SetGPUs|SetWorkArea$|(Set|Clear)Callback)'
bridge curand libcurand.so.10 CURAND_STATUS_ARCH_MISMATCH curand.h '$'
# Iterative refinement took other arguments, and only the dense functions were compared.
bridge cusolver libcusolver.so.10 CUSOLVER_STATUS_NOT_SUPPORTED \
  "cusolverDn.h cusolverSp.h cusolverSp_LOWLEVEL_PREVIEW.h cusolverRf.h" 'DnIRS|Sp|Rf'
# The generic functions, which in 10.2 know fewer algorithms and layouts, and those for halves.
bridge cusparse libcusparse.so.10 CUSPARSE_STATUS_NOT_SUPPORTED cusparse.h \
  '(Create|Destroy|)(Sp|Dn)(Vec|Mat)|Create(Coo|CooAoS|Csr)$|Coo|Csr(Get|mvEx)|SpVV|SpM[MV]|Constrained|Hprune'
bridge nvrtc libnvrtc.so.10.2 NVRTC_ERROR_INVALID_OPTION nvrtc.h '$'
# 10.2's structures were not compared, so none of it is used.
bridge nvjpeg "" NVJPEG_STATUS_IMPLEMENTATION_NOT_SUPPORTED nvjpeg.h ''
