schema: 1
version: 1.13.1

needs:
  cuda:
    - {range: ">=10.2 <=11.8", because: it knows no others}
    - {range: "<11", because: it compiles operators at run time and newer NVRTC has no sm_30, when: {sm: "<35"}}
    - {range: "11.8", because: the catalog has NCCL only for CUDA 11, when: {options: {nccl: "on"}}}
  python: {range: ">=3.7 <=3.10", because: those are the ones it supports}
  sm: {range: ">=30 <=86", because: it knows no others}
  cudnn:
    range: ">=7 <9"
    because: cuDNN 9 dropped functions that it calls
    when: {options: {cudnn: "on"}}

origins:
  - name: release
    untried: true
    pieces:
      - url: https://github.com/pytorch/pytorch/releases/download/v1.13.1/pytorch-v1.13.1.tar.gz
        sha256: dbc229ee9750b02b514937d017744443a269ea0241ed3f32b9af0703589d25d4
        take: {"*": .}
  - name: git
    untried: true
    pieces:
      - git: https://github.com/pytorch/pytorch.git
        commit: 49444c3e546bf240bed24a101e747422d1f8a0ee
  # Mirrors serve few of the third-party versions of its day, so most here are 2.6's.
  - name: debian
    pieces:
      - debian: main/p/pytorch/pytorch_1.13.1+dfsg.orig.tar.xz
        sha256: d0355588b8528566d477e6ebf1b4d9d036a6fd75711339f66b27472ce5879dc7
        take: {"*": .}
      - debian: main/f/fmtlib/fmtlib_9.1.0+ds1.orig.tar.gz
        sha256: 84ce1c2d0be3a9863935137969dcec6970125caac032f82474640bfc81463583
        take: {"*": third_party/fmt}
      - debian: main/f/flatbuffers/flatbuffers_2.0.8+dfsg1.orig.tar.xz
        sha256: 424b8c76568e718a1a05c3fbc6b2070c83b5e55d9b48568fa4f744e9bcd1163a
        take: {"*": third_party/flatbuffers}
      - pypi: pybind11==2.10.1
        sha256: ebf3eeac46859a2e10077ae45378ba3f33d999a9064697a3464fba1a4a04fc0a
        take: {pybind11/include: third_party/pybind11/include}
      - debian: main/p/pytorch/pytorch_2.6.0+dfsg-7.debian.tar.xz
        sha256: 3290d4e5168b6e44191882213f61ad41c134a912fe11a44364c2e74f81f68af0
        take:
          debian/kineto-*: third_party/kineto
          debian/pocketfft-*: third_party/pocketfft
      - debian: main/c/cpuinfo/cpuinfo_0.0~git20250905.877328f.orig.tar.xz
        sha256: 557ca404a3836b9f335a3a06b65ff9fe9dbaaefab7fb5c0185f53d9f33615a10
        take: {"*": third_party/cpuinfo}
      - debian: main/p/pthreadpool/pthreadpool_0.0~git20240616.560c60d.orig.tar.xz
        sha256: 4cc3cbd933b28131d2a34edc54f76af9fb41bc490af5eae1a5bd3cd07ea90708
        take: {"*": third_party/pthreadpool}
      - debian: main/f/fp16/fp16_0.0~git20200514.4dfe081.orig.tar.xz
        sha256: 7d7782b37b74136e0e12593a2a93ccbe7db831f4374cc408e44623d9b708b54e
        take: {"*": third_party/FP16}
      - debian: main/f/fxdiv/fxdiv_0.0~git20200417.b408327.orig.tar.xz
        sha256: 7953482badaf4cb34026c3487c257b8e4ab2df061c019bd6fabbbc12ad52c44b
        take: {"*": third_party/FXdiv}
      - debian: main/p/psimd/psimd_0.0~git20200517.072586a.orig.tar.xz
        sha256: 32bbce81289866e3419e36cab6541bbddb6d45d3db10a7dcd2598dc9d0c8c6f4
        take: {"*": third_party/psimd}
      - debian: main/o/onnx/onnx_1.17.0.orig.tar.gz
        sha256: 8d5e983c36037003615e5a02d36b18fc286541bf52de1a78f6cf9f32005a820e
        take: {"*": third_party/onnx}
      - debian: main/p/protobuf/protobuf_3.21.12.orig.tar.gz
        sha256: 930c2c3b5ecc6c9c12615cf5ad93f1cd6e12d0aba862b572e076259970ac3a53
        take: {"*": third_party/protobuf}
      - debian: main/e/eigen3/eigen3_3.4.0.orig.tar.bz2
        sha256: b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626
        take: {"*": third_party/eigen}
      - debian: main/t/tensorpipe/tensorpipe_0.0~git20250815.af0118d.orig.tar.xz
        sha256: bc8f55fde8236a96bdd5e5ab2c42a16f77c9084333416c93510d6044683381a2
        take: {"*": third_party/tensorpipe}
      - debian: main/g/gloo/gloo_0.0~git20231202.5354032.orig.tar.xz
        sha256: 66d6fadb7b07cfcff08f74ae2acfab504e780d6b7536ee74d2011718cda25030
        take: {.: third_party/gloo}
      - debian: main/libu/libuv1/libuv1_1.44.2.orig.tar.gz
        sha256: d79b4b06ef04be85fb890bf39d55942cc64c2e15fd14eaa32dae5dce94485484
        take: {"*": third_party/tensorpipe/third_party/libuv}
      - debian: main/libn/libnop/libnop-dev_0.0~git20200728.45dfe0f-5_amd64.deb
        sha256: 3c76defc72aa2d2e75edfb779a4d82f278f92843a3478b2f56eecd0d5a854b80
        take: {usr/include: third_party/tensorpipe/third_party/libnop/include}

patches:
  - file: 1.13-openblas-complex-dot.patch
    because: with OpenBLAS, complex dot products are called by the wrong Fortran convention
  - file: 1.13-no-unused-submodules.patch
    because: the build insists on submodules that only Caffe2 uses, such as foxi
    when: {origin: [debian]}
  - file: 1.13-sm30-extensions.patch
    because: cpp_extension.py refuses 3.0, which stops torchvision and every other extension
    when: {sm: "<35"}
  - file: 1.13-sm30-fusers.patch
    because: TorchScript's fusers write __ldg into the kernels that they compile, and sm_30 lacks it
    when: {sm: "<32"}

evidence:
  - level: planned
    origin: release
    cuda: "10.2"
    sm: [30]
    note: >-
      The patches apply to the real source, and NVRTC 10.2 compiles a plain load for compute_30
      where it refuses __ldg. No file of PyTorch has been compiled for sm_30.
  - level: configured
    origin: debian
    cuda: "11.8"
    sm: [35]
    note: Nothing was compiled, and its newer ONNX and Gloo may not; --origin release has the right ones.
