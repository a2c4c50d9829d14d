#!/usr/bin/env bash
# Usage: run.sh LIBCUBLAS, in the folder that build.sh made, on a GPU from sm_80 on.
# LIBCUBLAS is the path of a cuBLAS that knows the GPU. $PYTHON is a Python 3.10 with NumPy.
# Each part leaves a log in logs/.
set -euo pipefail
export REAL_CUBLAS
REAL_CUBLAS=$(readlink -e "${1:?give the path of libcublas.so}")
cd "$(dirname "$0")"
mkdir -p logs
# The driver compiles all the PTX, cuBLAS 10.2's too, which takes minutes.
export CUDA_CACHE_MAXSIZE=4000000000

parts=()
part() {
  local log=logs/$1.log
  shift
  if env "$@" >"$log" 2>&1; then echo "pass $log: $(tail -n 1 "$log")"; else echo "FAIL $log" && false; fi &
  parts+=($!)
}

on_10=(LD_LIBRARY_PATH="$PWD/10")
on_11=(LD_LIBRARY_PATH="$PWD/11")
part lowered 10/lowered
part layer-products "${on_11[@]}" 11/products 11 35
part layer-compare "${on_11[@]}" 11/compare 11 35
part bridge-compare "${on_10[@]}" 10/compare 10 30
part bridge-products "${on_10[@]}" REAL_CUBLAS="$PWD/10/real-cublas.so" 10/products 10 30

as_kepler=(LD_LIBRARY_PATH="$PWD/10:$PWD/10/llama/bin:$PWD/10/faiss" LD_PRELOAD="$PWD/10/as_kepler.so")
part llama-server "${as_kepler[@]}" python3 10/llama/checks.py 10/llama gpu server
part llama-logits "${as_kepler[@]}" python3 10/llama/checks.py 10/llama gpu logits
for case in flat float16 ivfpq; do
  part "faiss-$case" "${as_kepler[@]}" "${PYTHON:-python3.10}" 10/faiss/checks.py gpu "$case"
done
# ggml has no route through cuBLAS for these, and stops; see docs/status.md.
not_strided_blocks='^(?!type_a=(q._K|iq|..fp4|tq)[^,]*,.*k_v=[1-9])'
part ggml "${as_kepler[@]}" 10/llama/bin/test-backend-ops -b CUDA0 -j "$(nproc)" -p "$not_strided_blocks"

status=0
for pid in "${parts[@]}"; do wait "$pid" || status=1; done
exit "$status"
