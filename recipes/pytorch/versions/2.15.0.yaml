schema: 1
version: 2.15.0

needs:
  cuda:
    - {range: ">=12.6", because: its CMake files refuse older}
    - {range: "11.8", because: the catalog has NCCL only for CUDA 11, when: {options: {nccl: "on"}}}
  gcc: {range: ">=11.3 <14", because: "it is C++20, and its own wheels are built with 13"}
  python: {range: ">=3.11 <=3.15", because: those are the ones it supports}
  cudnn:
    range: ">=9"
    because: it calls functions that older ones lack
    when: {options: {cudnn: "on"}}

origins:
  - name: git
    untried: true
    pieces:
      - git: https://github.com/pytorch/pytorch.git
        commit: d0f2af8b66b20da4baa50644c0cd3f887a2eae2e

patches:
  - file: 2.15-gloo-by-default.patch
    because: with no back end named, init_process_group() asks for NCCL even where it is left out
