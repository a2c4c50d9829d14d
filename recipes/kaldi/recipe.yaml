schema: 1
name: kaldi
summary: Kaldi's programs, as a tarball that runs from any folder

versions:
  # Kaldi makes no releases. This commit takes OpenFst 1.7 and C++14, as CUDA 10 needs.
  - version: "5.5"
    needs:
      cuda: {range: ">=10.1 <12", because: its configure script refuses others}
      gcc:
        - {range: "<9", because: its configure script refuses newer, when: {cuda: "10"}}
        - {range: "<10", because: its configure script refuses newer, when: {cuda: ">=11.0 <=11.3"}}
        - {range: "<12", because: its configure script refuses newer}
    origins:
      - name: git
        untried: true
        pieces:
          - git: https://github.com/kaldi-asr/kaldi.git
            commit: 00098bf097ca7e9e804562c937b20c6714adf2f8

cuda_libraries: [cublas, cufft, curand, cusolver, cusparse, nvtx]

tools:
  - conda: [make=4.4, python=3.10]

libraries:
  - name: openblas-0.3.28
  - pieces:
      - conda: linux-64/openfst-1.7.6-hc9558a2_0.tar.bz2
        sha256: c3d47daa48f8f8a6006348d0a99ae567a8c74c337580759e1f17a0bc4b8c8abe
      # That OpenFst needs a newer C++ runtime than old systems have, so the tarball brings one.
      - conda: linux-64/libstdcxx-16.2.0-h934c35e_7.conda
        sha256: fa7018298629fc429971fffd6ecba3d27a7b02e4e890d6a93ea01ffebe8cb745
  # Toolkits have CUB from 11.0 on.
  - when: {cuda: "<11"}
    pieces:
      - {git: "https://github.com/NVIDIA/cub.git", tag: 1.8.0, take: {cub: include/cub}}

arch: {each: "-gencode arch=compute_${sm},code=sm_${sm}", join: " "}

env:
  - because: OpenFst from conda-forge has the C++11 string ABI
    set:
      CXXFLAGS: -D_GLIBCXX_USE_CXX11_ABI=1 -D__STDC_FORMAT_MACROS
      LDLIBS: ${libraries}/lib/libstdc++.so.6

steps:
  - name: configure
    in: src
    run: [./configure, --shared, --use-cuda=yes, "--cudatk-dir=${cuda}", "--cuda-arch=${arch}",
          "--cub-root=${libraries}/include", "--fst-root=${libraries}", --fst-version=1.7.6,
          --mathlib=OPENBLAS, "--openblas-root=${libraries}"]
    expect:
      - file: src/kaldi.mk
        matches: "^CUDA = true"
        because: CUDA must be on, and configure only warns when it is not
  - name: compile
    in: src
    run: [make, "-j${jobs}"]
  - name: compile the GPU tests
    in: src/cudamatrix
    run: [make, "-j${jobs}", cu-vector-test, cu-matrix-test]
  - name: install
    in: src
    run: [sh, "${recipe}/install.sh", "${out}"]

resources: {memory_per_job_gib: 2, disk_gib: 20, cpu_minutes: 240}

artifact: {kind: tarball, fatbins: 1}

checks:
  - name: was compiled with CUDA
    run: ["${installed}/bin/cuda-compiled"]
  - {name: passes its CUDA vector test, gpu: true, run: ["${installed}/test/cu-vector-test"]}
  - {name: passes its CUDA matrix test, gpu: true, run: ["${installed}/test/cu-matrix-test"]}

limits:
  - {text: "the recipes in egs/, until their path.sh names the tarball's bin folder"}
  - {text: "tensor-core options, which need sm_70", when: {sm: "<70"}}
