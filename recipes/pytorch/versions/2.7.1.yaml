schema: 1
version: 2.7.1

needs:
  cuda:
    - {range: ">=11.8 <=12.8", because: "older toolkits have too old a CUB, and newer ones came after it"}
    - {range: "11.8", because: only NVIDIA's NCCL for CUDA 11 has code for old GPUs, when: {options: {nccl: "on"}}}
  gcc: {range: ">=9.3", because: its CMake files refuse older}
  python: {range: ">=3.9 <=3.13", because: those are the ones it supports}
  cudnn:
    range: ">=8.5"
    because: its CMake files refuse older
    when: {options: {cudnn: "on"}}

origins:
  - name: git
    untried: true
    pieces:
      - git: https://github.com/pytorch/pytorch.git
        commit: e2d141dbde55c2a4370fac5165b0561b6af4798b
    # Its setup.py clones NCCL unless the folder exists.
    links: {third_party/nccl: .}
