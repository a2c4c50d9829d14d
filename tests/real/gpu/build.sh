#!/usr/bin/env bash
# Usage: tests/real/gpu/build.sh FOLDER
# Builds programs that try lowered code and the cuBLAS layer on a newer GPU. It needs no GPU itself:
# copy FOLDER to a machine that has one, and start its run.sh there.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
root=$here/../../..
oldgpu=${OLDGPU:-$root/oldgpu}

# A shell sees only its current folder.
in_shell() {
  local recipe=$1 major=$2 sm=$3 script=$4
  mkdir -p "$folder/$major/source"
  cp "$here"/* "$root"/tests/fixtures/cublas/*pp "$folder/$major/source"
  env -C "$folder/$major" "$oldgpu" shell "$recipe" --sm "$sm" --cuda 11.8 -- sh "source/$script" "$major"
  rm -r "$folder/$major/source"
}

folder=${1:?give a folder}
in_shell llama.cpp 11 35 programs.sh
in_shell llama.cpp 10 30 programs.sh
in_shell llama.cpp 10 30 llama.sh
in_shell faiss 10 30 faiss.sh
cp "$here/run.sh" "$folder"
cp "$root/recipes/llama.cpp/checks.py" "$folder/10/llama"
cp "$root/recipes/faiss/checks.py" "$folder/10/faiss"
