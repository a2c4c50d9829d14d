schema: 1
version: 2.15.0

needs:
  cuda:
    - {range: ">=12.6", because: its CMake files refuse older}
    - {range: "11.8", because: only NVIDIA's NCCL for CUDA 11 has code for old GPUs, when: {options: {nccl: "on"}}}
  gcc: {range: ">=11.3", because: it is C++20}
  python: {range: ">=3.10", because: it supports no older}
  cudnn:
    range: ">=9"
    because: its CMake files refuse older
    when: {options: {cudnn: "on"}}

origins:
  - name: git
    untried: true
    pieces:
      - git: https://github.com/pytorch/pytorch.git
        tag: v2.15.0
