schema: 1
name: kaldi
summary: Kaldi's programs, scripts and examples, as a tarball that runs from any folder

# Kaldi makes no releases. upstream.md gives the source of each fact below.
versions:
  - version: 5.5.1172
    needs:
      cuda: {range: ">=11.2 <13", because: "OpenFst 1.8 is C++17, and its configure script refuses CUDA 13"}
      gcc:
        - {range: "<10", because: its configure script refuses newer, when: {cuda: "<=11.3"}}
        - {range: "<12", because: its configure script refuses newer}
      sm: {range: ">=35", because: it calls cuSPARSE functions that have no code for sm_30}
    origins:
      - name: archive
        untried: true
        pieces:
          - url: https://github.com/kaldi-asr/kaldi/archive/f4007661023b98b8081fd875029f0dee62242fd1.tar.gz
            sha256: 139de58f1abbf727fee65e709a8fcc6d8714d5e5596a7eb15491faef1ac73304
            take: {"*": .}
      - name: git
        untried: true
        pieces:
          - {git: "https://github.com/kaldi-asr/kaldi.git", commit: f4007661023b98b8081fd875029f0dee62242fd1}

  - version: 5.5.992
    needs:
      cuda: {range: ">=10.1 <11", because: it is here for the toolkits that end at C++14}
      gcc: {range: "<9", because: its configure script refuses newer}
    origins:
      - name: archive
        untried: true
        pieces:
          - url: https://github.com/kaldi-asr/kaldi/archive/a92babfe74532bc2612d7f342d8f668e592413f9.tar.gz
            sha256: 66f3731e0c23efed870e8956be876436ffe44ea823814c895af779531904715b
            take: {"*": .}
      - name: git
        untried: true
        pieces:
          - {git: "https://github.com/kaldi-asr/kaldi.git", commit: a92babfe74532bc2612d7f342d8f668e592413f9}

cuda_libraries: [cublas, cufft, curand, cusolver, cusparse, nvtx]

tools:
  - conda: [make=4.4]

libraries:
  - name: openblas-0.3.20
  - when: &current {version: 5.5.1172}
    pieces:
      - conda: linux-64/openfst-1.8.4-h84d6215_1.conda
        sha256: a6e86664a6c05eec5c89a7e33771a2721bd6fe992368a0ecd750c26f202645b5
      # That OpenFst needs a newer C++ runtime than old systems have, so the tarball brings one.
      - conda: linux-64/libstdcxx-16.2.0-h934c35e_7.conda
        sha256: fa7018298629fc429971fffd6ecba3d27a7b02e4e890d6a93ea01ffebe8cb745
  - when: &older {version: 5.5.992}
    pieces:
      - url: https://www.openfst.org/twiki/pub/FST/FstDownload/openfst-1.7.2.tar.gz
        sha256: 21c3758ff8574dedaf22b0a6b88c2829bbf3b2e59fbf04740ce2cf92029a0f3b
        take: {"*": src/openfst}
      # Toolkits have CUB from 11.0 on.
      - {git: "https://github.com/NVIDIA/cub.git", tag: 1.8.0, take: {cub: include/cub}}

arch: {each: "-gencode arch=compute_${sm},code=sm_${sm}", join: " "}

env:
  - when: *current
    because: that OpenFst has the C++11 string ABI, and nvcc never gets CXXFLAGS
    set:
      CXXFLAGS: -std=c++17 -D_GLIBCXX_USE_CXX11_ABI=1 -DOPENFST_VER=10804 -D__STDC_FORMAT_MACROS
      CUDAFLAGS: -std=c++17 -D_GLIBCXX_USE_CXX11_ABI=1 -DOPENFST_VER=10804 -D__STDC_FORMAT_MACROS
      LDLIBS: ${libraries}/lib/libstdc++.so.6
  - when: *older
    set:
      CXXFLAGS: -std=c++14 -D__STDC_FORMAT_MACROS
      CUDAFLAGS: -std=c++14 -D__STDC_FORMAT_MACROS

steps:
  - name: compile OpenFst
    when: *older
    in: tools
    run: [sh, "${recipe}/openfst.sh", "${libraries}/src/openfst", "${jobs}"]
  - name: configure
    when: *current
    in: src
    run: [./configure, --shared, --use-cuda=yes, "--cudatk-dir=${cuda}", "--cuda-arch=${arch}",
          "--cub-root=${cuda}/include", "--fst-root=${libraries}", --fst-version=1.8.4,
          --mathlib=OPENBLAS, "--openblas-root=${libraries}"]
    expect: &configured
      - file: src/kaldi.mk
        matches: "^CUDA = true"
        because: CUDA must be on, and configure only warns when it is not
      - file: src/kaldi.mk
        matches: "^OPENBLASINC = (?!/usr/include)"
        because: the pinned OpenBLAS must be used, and configure only warns when it takes the system's
  - name: configure
    when: *older
    in: src
    run: [./configure, --shared, --use-cuda=yes, "--cudatk-dir=${cuda}", "--cuda-arch=${arch}",
          "--cub-root=${libraries}/include", "--fst-root=${source}/tools/openfst", --fst-version=1.7.2,
          --mathlib=OPENBLAS, "--openblas-root=${libraries}", --with-cudadecoder=no]
    expect: *configured
  - name: mend kaldi.mk
    in: src
    run: [sh, "${recipe}/mend.sh", "${recipe}/mend.mk", "${recipe}/driver.c"]
  - name: compile one CUDA file
    in: src/cudamatrix
    run: [make, cu-kernels.o]
  - name: compile
    in: src
    run: [make, "-j${jobs}"]
  - name: compile the GPU tests
    in: src/cudamatrix
    run: [make, "-j${jobs}", cu-vector-test, cu-matrix-test]
  - name: install
    when: *current
    run: [sh, "${recipe}/install.sh", "${out}", "${libraries}"]
  - name: install
    when: *older
    run: [sh, "${recipe}/install.sh", "${out}", tools/openfst]

resources: {memory_per_job_gib: 2, disk_gib: 20, cpu_minutes: 240}

artifact: {kind: tarball, fatbins: 1}

checks:
  - {name: was compiled with CUDA, run: ["${installed}/bin/cuda-compiled"]}
  - {name: has what an example needs, run: [bash, "${recipe}/checks.sh", "${installed}", example]}
  - {name: composes transducers, run: [bash, "${recipe}/checks.sh", "${installed}", transducers]}
  - {name: learns two tones on the CPU, run: [bash, "${recipe}/checks.sh", "${installed}", learn, "no"]}
  - {name: learns two tones on the GPU, gpu: true, run: [bash, "${recipe}/checks.sh", "${installed}", learn, "yes"]}
  - {name: passes its CUDA vector test, gpu: true, run: [bash, "${recipe}/checks.sh", "${installed}", own, cu-vector-test]}
  - {name: passes its CUDA matrix test, gpu: true, run: [bash, "${recipe}/checks.sh", "${installed}", own, cu-matrix-test]}

limits:
  - {text: "examples that need more than perl and python from your system, such as sph2pipe, SCTK or SRILM"}
  - {text: "the batched CUDA decoder, which is left out of builds with CUDA 10", when: *older}
  - {text: "tensor-core options, which need sm_70", when: {sm: "<70"}}
