schema: 1
version: 2.6.0

needs:
  cuda:
    - {range: ">=11.8 <=12.6", because: "older toolkits have too old a CUB, and newer ones came after it"}
    - {range: "11.8", because: the catalog has NCCL only for CUDA 11, when: {options: {nccl: "on"}}}
  gcc: {range: ">=9.3", because: its CMake files refuse older}
  python: {range: ">=3.9 <=3.13", because: those are the ones it supports}
  sm:
    - {range: ">=30 <=90", because: it knows no others}
    - {range: ">=35", because: NCCL has no code for older GPUs, when: {options: {nccl: "on"}}}
  cudnn:
    range: ">=8.5"
    because: its CMake files refuse older
    when: {options: {cudnn: "on"}, oldest_sm: ">=35"}

origins:
  # Debian strips third_party/, so its other source packages fill that in.
  - name: debian
    pieces:
      - debian: main/p/pytorch/pytorch_2.6.0+dfsg.orig.tar.xz
        sha256: 099a9601bc40d67656e75735c44abedb0fbe92d08817852ab7472eebb7e6ddff
        take: {"*": .}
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
      - debian: main/f/fmtlib/fmtlib_10.1.1+ds1.orig.tar.gz
        sha256: 7000f214d2628f04174822f8048c573f1608194408d7931121595a03f1c18a17
        take: {"*": third_party/fmt}
      - debian: main/f/flatbuffers/flatbuffers_23.5.26+dfsg.orig.tar.xz
        sha256: 0d309fd2c47bbbebd450e68d1419c336d53d1b8f5ce47e1f1f7f28f452fc6f3b
        take: {"*": third_party/flatbuffers}
      - debian: main/e/eigen3/eigen3_3.4.0.orig.tar.bz2
        sha256: b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626
        take: {"*": third_party/eigen}
      - debian: main/c/cpp-httplib/cpp-httplib_0.18.7.orig.tar.xz
        sha256: c88f6495da71e778c82c22995b547a92ceb41cc4016f9028df67106a24b9210d
        take: {"*": third_party/cpp-httplib}
      - debian: main/n/nlohmann-json3/nlohmann-json3_3.11.3.orig.tar.gz
        sha256: 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
        take: {"*": third_party/nlohmann}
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
      - debian: contrib/n/nvidia-cutlass/libcutlass-dev_3.4.1+ds-2_all.deb
        sha256: ea16b72f8bf008f14a30580390ac9d189ed0045a3e8f73d2ab6c136da8783840
        take: {usr/include: third_party/cutlass/include}
      - debian: contrib/n/nvidia-cudnn-frontend/libcudnn-frontend-dev_1.8.0+ds-1_all.deb
        sha256: 0b026ba4ae2e605c0f6926ec3fe388f4653e302e19077028cd01d603d219367d
        take: {usr/include: third_party/cudnn_frontend/include}
      - pypi: pybind11==2.13.6
        sha256: 237c41e29157b962835d356b370ededd57594a26d5894a795960f0047cb5caf5
        take: {pybind11/include: third_party/pybind11/include}
  - name: release
    untried: true
    pieces:
      - url: https://github.com/pytorch/pytorch/releases/download/v2.6.0/pytorch-v2.6.0.tar.gz
        sha256: 3005690eb7b083c443a38c7657938af63902f524ad87a6c83f1aca38c77e3b57
        take: {"*": .}
  - name: git
    untried: true
    pieces:
      - git: https://github.com/pytorch/pytorch.git
        commit: 1eba9b3aa3c43f86f4a2c807ac8e12c4a7767340

patches:
  - file: 2.6-openblas-complex-dot.patch
    because: with OpenBLAS, complex dot products are called by the wrong Fortran convention
  - file: 2.6-no-submodule-check.patch
    because: setup.py insists on submodules that this build does not use, such as FBGEMM
    when: {origin: [debian]}
  - file: 2.6-flatbuffers-23.5.patch
    because: a generated header insists on FlatBuffers 23.3.3, and Debian has the compatible 23.5.26
    when: {origin: [debian]}
  - file: 2.6-no-opentelemetry.patch
    because: CMake wants OpenTelemetry's header folder to exist, though no source file uses it
    when: {origin: [debian]}
  - file: 2.6-gloo-by-default.patch
    because: with no back end named, init_process_group() asks for NCCL even where it is left out
  - file: 2.6-out-of-memory-without-nvml.patch
    because: NVML cannot list a GeForce Kepler's processes, which hides OutOfMemoryError behind an assertion
    when: {sm: "<50"}
  - file: 2.6-kepler-linear.patch
    because: Linear would go to cuBLASLt, which has only a generic kernel for Kepler
    when: {sm: "<50"}
  - file: 2.6-no-ampere-kernels.patch
    because: three slow files hold only kernels for sm_8x, so they are left out unless the newest target is one
    when: &shortcuts {options: {shortcuts: "on"}}
  - file: 2.6-no-avx512-kernels.patch
    because: each CPU kernel is compiled a third time for AVX-512, and such CPUs can run those for AVX2
    when: *shortcuts
  - file: 2.6-casts-out-of-line.patch
    because: conversions between types are most of an element-wise kernel's code; mixed types now cost a call
    when: *shortcuts
  - file: 2.6-sm30-no-cublaslt.patch
    because: the libraries for sm_30 have no cuBLASLt, so Linear must avoid it on the build's newer GPUs too
    when: {sm: "<35"}
  - file: 2.6-sm30-extensions.patch
    because: cpp_extension.py refuses 3.0, which stops torchvision and every other extension
    when: {sm: "<35"}
  - file: 2.6-sm30-no-nvrtc.patch
    because: NVRTC 11.8 makes no sm_30 code, so every operator is compiled ahead and TorchScript fuses nothing
    when: {sm: "<35"}

evidence:
  - {level: built, origin: debian, cuda: "11.8", sm: [30]}
  - {level: built, origin: debian, cuda: "11.8", sm: [35]}
  - {level: configured, origin: debian, cuda: "11.8", sm: [37]}
