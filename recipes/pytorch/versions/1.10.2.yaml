schema: 1
version: 1.10.2

needs:
  cuda:
    - {range: ">=10.2 <=11.4", because: it knows no others}
    - {range: "11.8", because: the catalog has NCCL only for CUDA 11, when: {options: {nccl: "on"}}}
  python: {range: ">=3.7 <=3.9", because: it supports no newer}
  cudnn:
    range: ">=7 <9"
    because: cuDNN 9 dropped functions that it calls
    when: {options: {cudnn: "on"}}

origins:
  - name: git
    untried: true
    pieces:
      - git: https://github.com/pytorch/pytorch.git
        commit: 71f889c7d265b9636b93ede9d651c0a9c4bee191
