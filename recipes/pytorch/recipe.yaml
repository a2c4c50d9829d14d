schema: 1
name: pytorch
summary: PyTorch, as a manylinux2014 wheel

options:
  - {name: cudnn, values: ["on", "off"], about: convolutions and RNNs through cuDNN}
  - {name: nccl, values: ["off", "on"], about: "NCCL for torch.distributed, as on a rack of K80s"}

versions:
  - version: 2.6.0
    needs:
      cuda:
        - {range: ">=11.8 <=12.6", because: "older toolkits have too old a CUB, and newer ones came after it"}
        - &nccl_toolkit
          range: "11.8"
          because: only NVIDIA's NCCL for CUDA 11 has code for old GPUs
          when: {options: {nccl: "on"}}
      gcc: &gcc_9 {range: ">=9.3", because: its CMake files refuse older}
      python: {range: ">=3.9 <=3.13", because: those are the ones it supports}
      sm: {range: ">=35 <=90", because: it knows no others}
      cudnn: &cudnn_8_5
        range: ">=8.5"
        because: its CMake files refuse older
        when: {options: {cudnn: "on"}}
    origins:
      # Debian strips third_party/, so its other source packages fill that in.
      - name: debian
        pieces:
          - debian: main/p/pytorch/pytorch_2.6.0+dfsg.orig.tar.xz
            sha256: 099a9601bc40d67656e75735c44abedb0fbe92d08817852ab7472eebb7e6ddff
            take: {"*": .}
          - &kineto_and_pocketfft
            debian: main/p/pytorch/pytorch_2.6.0+dfsg-7.debian.tar.xz
            sha256: 3290d4e5168b6e44191882213f61ad41c134a912fe11a44364c2e74f81f68af0
            take:
              debian/kineto-*: third_party/kineto
              debian/pocketfft-*: third_party/pocketfft
          - &cpuinfo
            debian: main/c/cpuinfo/cpuinfo_0.0~git20250905.877328f.orig.tar.xz
            sha256: 557ca404a3836b9f335a3a06b65ff9fe9dbaaefab7fb5c0185f53d9f33615a10
            take: {"*": third_party/cpuinfo}
          - &pthreadpool
            debian: main/p/pthreadpool/pthreadpool_0.0~git20240616.560c60d.orig.tar.xz
            sha256: 4cc3cbd933b28131d2a34edc54f76af9fb41bc490af5eae1a5bd3cd07ea90708
            take: {"*": third_party/pthreadpool}
          - &fp16
            debian: main/f/fp16/fp16_0.0~git20200514.4dfe081.orig.tar.xz
            sha256: 7d7782b37b74136e0e12593a2a93ccbe7db831f4374cc408e44623d9b708b54e
            take: {"*": third_party/FP16}
          - &fxdiv
            debian: main/f/fxdiv/fxdiv_0.0~git20200417.b408327.orig.tar.xz
            sha256: 7953482badaf4cb34026c3487c257b8e4ab2df061c019bd6fabbbc12ad52c44b
            take: {"*": third_party/FXdiv}
          - &psimd
            debian: main/p/psimd/psimd_0.0~git20200517.072586a.orig.tar.xz
            sha256: 32bbce81289866e3419e36cab6541bbddb6d45d3db10a7dcd2598dc9d0c8c6f4
            take: {"*": third_party/psimd}
          - &onnx
            debian: main/o/onnx/onnx_1.17.0.orig.tar.gz
            sha256: 8d5e983c36037003615e5a02d36b18fc286541bf52de1a78f6cf9f32005a820e
            take: {"*": third_party/onnx}
          - &protobuf
            debian: main/p/protobuf/protobuf_3.21.12.orig.tar.gz
            sha256: 930c2c3b5ecc6c9c12615cf5ad93f1cd6e12d0aba862b572e076259970ac3a53
            take: {"*": third_party/protobuf}
          - debian: main/f/fmtlib/fmtlib_10.1.1+ds1.orig.tar.gz
            sha256: 7000f214d2628f04174822f8048c573f1608194408d7931121595a03f1c18a17
            take: {"*": third_party/fmt}
          - debian: main/f/flatbuffers/flatbuffers_23.5.26+dfsg.orig.tar.xz
            sha256: 0d309fd2c47bbbebd450e68d1419c336d53d1b8f5ce47e1f1f7f28f452fc6f3b
            take: {"*": third_party/flatbuffers}
          - &eigen
            debian: main/e/eigen3/eigen3_3.4.0.orig.tar.bz2
            sha256: b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626
            take: {"*": third_party/eigen}
          - debian: main/c/cpp-httplib/cpp-httplib_0.18.7.orig.tar.xz
            sha256: c88f6495da71e778c82c22995b547a92ceb41cc4016f9028df67106a24b9210d
            take: {"*": third_party/cpp-httplib}
          - debian: main/n/nlohmann-json3/nlohmann-json3_3.11.3.orig.tar.gz
            sha256: 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
            take: {"*": third_party/nlohmann}
          - &tensorpipe
            debian: main/t/tensorpipe/tensorpipe_0.0~git20250815.af0118d.orig.tar.xz
            sha256: bc8f55fde8236a96bdd5e5ab2c42a16f77c9084333416c93510d6044683381a2
            take: {"*": third_party/tensorpipe}
          - &gloo
            debian: main/g/gloo/gloo_0.0~git20231202.5354032.orig.tar.xz
            sha256: 66d6fadb7b07cfcff08f74ae2acfab504e780d6b7536ee74d2011718cda25030
            take: {.: third_party/gloo}
          - &libuv
            debian: main/libu/libuv1/libuv1_1.44.2.orig.tar.gz
            sha256: d79b4b06ef04be85fb890bf39d55942cc64c2e15fd14eaa32dae5dce94485484
            take: {"*": third_party/tensorpipe/third_party/libuv}
          - &libnop
            debian: main/libn/libnop/libnop-dev_0.0~git20200728.45dfe0f-5_amd64.deb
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
      - name: git
        untried: true
        pieces:
          - git: https://github.com/pytorch/pytorch.git
            commit: 1eba9b3aa3c43f86f4a2c807ac8e12c4a7767340
    evidence:
      - {level: built, origin: debian, cuda: "11.8", sm: [35]}
      - {level: configured, origin: debian, cuda: "11.8", sm: [37]}

  - version: 2.15.0
    needs:
      cuda: [{range: ">=12.6", because: its CMake files refuse older}, *nccl_toolkit]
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

  - version: 2.7.1
    needs:
      cuda: [{range: ">=11.8 <=12.8", because: "older toolkits have too old a CUB, and newer ones came after it"}, *nccl_toolkit]
      gcc: *gcc_9
      python: {range: ">=3.9 <=3.13", because: those are the ones it supports}
      cudnn: *cudnn_8_5
    origins:
      - name: git
        untried: true
        pieces:
          - git: https://github.com/pytorch/pytorch.git
            commit: e2d141dbde55c2a4370fac5165b0561b6af4798b
        # Its setup.py clones NCCL unless the folder exists.
        links: {third_party/nccl: .}

  - version: 1.13.1
    needs:
      cuda: [{range: ">=10.2 <=11.8", because: it knows no others}, *nccl_toolkit]
      python: {range: ">=3.7 <=3.10", because: those are the ones it supports}
      sm: {range: ">=30 <=86", because: it knows no others}
      cudnn:
        range: ">=7 <9"
        because: cuDNN 9 dropped functions that it calls
        when: {options: {cudnn: "on"}}
    origins:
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
          - *kineto_and_pocketfft
          - *cpuinfo
          - *pthreadpool
          - *fp16
          - *fxdiv
          - *psimd
          - *onnx
          - *protobuf
          - *eigen
          - *tensorpipe
          - *gloo
          - *libuv
          - *libnop
    evidence:
      - level: planned
        origin: git
        cuda: "10.2"
        sm: [30]
        note: >-
          The patches apply to the real source, and NVRTC 10.2 compiles a plain load for compute_30
          where it refuses __ldg. No file of PyTorch has been compiled for sm_30.
      - level: configured
        origin: debian
        cuda: "11.8"
        sm: [35]
        note: Nothing was compiled, and its newer ONNX and Gloo may not; --origin git has the right ones.

  - version: 1.10.2
    needs:
      cuda: [{range: ">=10.2 <=11.4", because: it knows no others}, *nccl_toolkit]
      python: &python_3_9 {range: ">=3.7 <=3.9", because: it supports no newer}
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

  - version: 1.9.1
    needs:
      cuda: [{range: ">=9.2 <=11.4", because: it knows no others}, *nccl_toolkit]
      python: *python_3_9
      cudnn:
        range: ">=7 <9"
        because: cuDNN 9 dropped functions that it calls
        when: {options: {cudnn: "on"}}
    origins:
      - name: git
        untried: true
        pieces:
          - git: https://github.com/pytorch/pytorch.git
            commit: dfbd030854359207cb3040b864614affeace11ce

cuda_libraries: [cublas, cufft, curand, cusolver, cusparse, nvrtc, nvtx]

tools:
  - when: {version: "<2"}
    conda: [cmake=3.22, ninja=1.12, pyyaml, typing_extensions, setuptools=59.5, wheel, numpy=1.21]
  # Built against NumPy 2, the wheel works with NumPy 1 as well.
  - when: {version: ">=2.6 <2.14"}
    conda: [cmake=3.26, ninja=1.12, pyyaml=6.0, typing_extensions=4.12, setuptools=75.8, wheel=0.45, "numpy>=2.0,<2.2"]
  - when: {version: ">=2.14"}
    conda: [cmake=3.31, ninja=1.12, pyyaml, typing_extensions, scikit-build-core, setuptools, six, pip, numpy=2]

libraries:
  - pieces:
      # The OpenMP build: the pthreads one fights PyTorch's own threads. It runs on GCC's libgomp.
      - conda: linux-64/libopenblas-0.3.28-openmp_hd680484_1.conda
        sha256: a3250af599973f2f0c3d3424d398256b9a60ce033db2c66eaa34a90e1989941f
      - conda: linux-64/openblas-0.3.28-openmp_hd77311e_1.conda
        sha256: affaeb91703079b364b8680fd670960492759820fa515fc35141f81f662974ae
      - conda: linux-64/libgfortran5-14.2.0-hf1ad2bd_2.conda
        sha256: c17b7cf3073a1f4e1f34d50872934fa326346e104d3c445abc1e62481ad6085c
      - conda: linux-64/sleef-3.6.1-h1b44611_3.conda
        sha256: 06f1f324fc01481a85bcdf3e62e944101c60c31faa7920ebac6b8d153c2fef11
  - when: {options: {nccl: "on"}}
    pieces:
      - pypi: nvidia-nccl-cu11==2.21.5
        sha256: 49d8350629c7888701d1fd200934942671cb5c728f49acc5a0b3a768820bed29
        take: {nvidia/nccl: .}

patches:
  - file: 1.13-openblas-complex-dot.patch
    because: &complex_dot with OpenBLAS, complex dot products are called by the wrong Fortran convention
    when: {version: "1.13"}
  - file: 1.13-no-unused-submodules.patch
    because: the build insists on submodules that only Caffe2 uses, such as foxi
    when: {version: "1.13", origin: [debian]}
  - file: 1.13-sm30-extensions.patch
    because: cpp_extension.py refuses 3.0, which stops torchvision and every other extension
    when: {version: "1.13", sm: "<35"}
  - file: 1.13-sm30-fusers.patch
    because: TorchScript's fusers write __ldg into the kernels that they compile, and sm_30 lacks it
    when: {version: "1.13", sm: "<32"}
  - file: 2.6-openblas-complex-dot.patch
    because: *complex_dot
    when: {version: "2.6"}
  - file: 2.6-no-submodule-check.patch
    because: setup.py insists on submodules that this build does not use, such as FBGEMM
    when: {version: "2.6", origin: [debian]}
  - file: 2.6-flatbuffers-23.5.patch
    because: a generated header insists on FlatBuffers 23.3.3, and Debian has the compatible 23.5.26
    when: {version: "2.6", origin: [debian]}
  - file: 2.6-no-opentelemetry.patch
    because: CMake wants OpenTelemetry's header folder to exist, though no source file uses it
    when: {version: "2.6", origin: [debian]}

arch: {each: "${major}.${minor}", join: ";"}

env:
  - set:
      TORCH_CUDA_ARCH_LIST: ${arch}
      PYTORCH_BUILD_VERSION: ${version}+${local_version}
      PYTORCH_BUILD_NUMBER: "1"
      MAX_JOBS: ${jobs}
      USE_CUDA: "1"
      USE_NUMPY: "1"
      USE_DISTRIBUTED: "1"
      USE_GLOO: "1"
      USE_TENSORPIPE: "1"
      USE_SYSTEM_SLEEF: "1"
      BLAS: OpenBLAS
      OpenBLAS_HOME: ${libraries}
  - because: its CMake files find SLEEF, and then link a bare -lsleef
    set: {LIBRARY_PATH: "${libraries}/lib"}
  - because: the ABI of the official 2.6 wheels, and the only one that manylinux2014 has
    set: {_GLIBCXX_USE_CXX11_ABI: "0"}
  - because: glibc 2.17 hides PRId64 and its kin from C++ otherwise
    set:
      CXXFLAGS: -D__STDC_FORMAT_MACROS
      TORCH_NVCC_FLAGS: -D__STDC_FORMAT_MACROS
  - when: {options: {cudnn: "on"}}
    set:
      USE_CUDNN: "1"
      CUDNN_ROOT: ${cudnn}
  - when: {options: {cudnn: "off"}}
    without: cuDNN
    because: the option cudnn is off
    set: {USE_CUDNN: "0"}
  - when: {options: {nccl: "on"}}
    set: {USE_NCCL: "1", USE_SYSTEM_NCCL: "1", NCCL_ROOT: "${libraries}", NCCL_VERSION: "2"}
  - when: {options: {nccl: "off"}}
    without: NCCL
    because: Gloo serves torch.distributed on CPUs and GPUs; --set nccl=on adds it
    set: {USE_NCCL: "0"}
  - without: MPI
    because: it would tie the wheel to one cluster's MPI library
    set: {USE_MPI: "0"}
  - when: {version: "<2"}
    without: Caffe2, Breakpad and the cuDNN 8 front end
    because: torch works without them, and Caffe2's kernels do not compile for sm_30
    set: {BUILD_CAFFE2: "0", BUILD_CAFFE2_OPS: "0", USE_QNNPACK: "0", USE_BREAKPAD: "0", USE_EXPERIMENTAL_CUDNN_V8_API: "0"}
  - without: flash and memory-efficient attention
    because: they refuse old GPUs at run time, and take hours to compile
    set: {USE_FLASH_ATTENTION: "0", USE_MEM_EFF_ATTENTION: "0"}
  - without: cuSPARSELt, cuDSS and cuFile
    because: they need newer GPUs
    set: {USE_CUSPARSELT: "0", USE_CUDSS: "0", USE_CUFILE: "0"}
  - without: MAGMA
    because: cuSOLVER does the GPU's linear algebra, bar a few routines such as eig
    set: {USE_MAGMA: "0"}
  - without: oneDNN, FBGEMM, NNPACK, QNNPACK and XNNPACK
    because: they speed up only the CPU, mostly with AVX2, and quantized models need them
    set: {USE_MKLDNN: "0", USE_FBGEMM: "0", USE_NNPACK: "0", USE_PYTORCH_QNNPACK: "0", USE_XNNPACK: "0"}
  - without: Kineto and ITT
    because: Kineto's submodules have no pinned origin but git; torch.autograd.profiler works without
    set: {USE_KINETO: "0", USE_ITT: "0"}
  - without: NUMA, ROCm, XPU and the C++ tests
    because: the wheel has no use for them
    set: {USE_NUMA: "0", USE_ROCM: "0", USE_XPU: "0", BUILD_TEST: "0"}

steps:
  - name: configure
    when: {version: "<2.14"}
    run: [python, setup.py, build, --cmake, --cmake-only]
    expect: &features
      - {file: build/caffe2/core/macros.h, matches: '"USE_CUDA", "(1|ON)"', because: CUDA must be on}
      - {file: build/CMakeCache.txt, matches: "^USE_NUMPY:BOOL=(ON|True)", because: NumPy must be on}
      - {file: build/CMakeCache.txt, matches: "^USE_GLOO:BOOL=(1|ON)", because: Gloo must be on}
      - file: aten/src/ATen/Config.h
        matches: 'WITH_LAPACK\(\) 1'
        because: LAPACK must be on
        when: {version: ">=1.13"}
      - file: aten/src/ATen/cuda/CUDAConfig.h
        matches: 'AT_CUDNN_ENABLED\(\) 1'
        because: cuDNN must be on
        when: {options: {cudnn: "on"}}
  - name: compile
    when: {version: "<2.14"}
    run: [cmake, --build, build, --target, install, --parallel, "${jobs}"]
  - name: add SLEEF's header
    when: {version: "<2.14"}
    run: [cmake, -E, copy, "${libraries}/include/sleef.h", torch/include]
  - name: wheel
    when: {version: "<2.14"}
    run: [python, setup.py, bdist_wheel, --dist-dir, "${out}"]
  # From 2.14 on, scikit-build-core configures and compiles in one go.
  - name: wheel
    when: {version: ">=2.14"}
    run: [python, -m, pip, wheel, ., --verbose, --no-deps, --no-build-isolation, --wheel-dir, "${out}"]
    expect: *features

resources: {memory_per_job_gib: 4, disk_gib: 15, cpu_minutes: 420}

artifact: {kind: wheel, fatbins: 200}

check_packages:
  # The wheel's own dependencies, so that a build bundle has them.
  - {pip: [filelock, fsspec, jinja2, networkx, setuptools, typing-extensions]}
  - {pip: [sympy==1.13.1], when: {version: "2.6"}}
  - {pip: [sympy], when: {version: ">2.6"}}
  - {pip: [numpy], when: {version: ">=2.3"}}
  - {pip: ["numpy<2"], when: {version: "<2.3"}}

checks:
  - name: has its version and only its targets
    run: [python, "${recipe}/checks.py", identity, "${version}+${local_version}", "${arch}"]
  - name: reports cuDNN
    run: [python, "${recipe}/checks.py", cudnn]
    when: {options: {cudnn: "on"}}
  - name: works with LAPACK and NumPy
    run: [python, "${recipe}/checks.py", algebra]
  - name: passes C++ exceptions to Python
    run: [python, "${recipe}/checks.py", exceptions]
  - name: trains a convolutional net on the CPU
    run: [python, "${recipe}/checks.py", train]
  - name: all-reduces between two processes
    run: [python, "${recipe}/checks.py", all-reduce]
  - {name: runs an element-wise op, gpu: true, run: [python, "${recipe}/checks.py", gpu-elementwise]}
  - {name: multiplies matrices, gpu: true, run: [python, "${recipe}/checks.py", gpu-matmul]}
  - {name: runs a convolution, gpu: true, run: [python, "${recipe}/checks.py", gpu-convolution]}
  - {name: runs a backward pass, gpu: true, run: [python, "${recipe}/checks.py", gpu-backward]}
  - name: compiles an op at run time
    gpu: true
    run: [python, "${recipe}/checks.py", gpu-compiled-at-run-time]

limits:
  - {text: "bfloat16 on the GPU: use float32", when: {sm: "<80"}}
  - {text: "torch.compile on the GPU, since Triton needs sm_70", when: {sm: "<70", version: ">=2"}}
  - {text: "flash attention: scaled_dot_product_attention falls back to plain matrix products", when: {version: ">=2"}}
  - {text: "fast float16: it saves memory but no time", when: {sm: "<60"}}
  - {text: "NumPy 2: install 'numpy<2'", when: {version: "<2.3"}}
  - {text: "torchvision and other extensions: this version refuses to compile them for 3.0", when: {version: "<1.13", sm: "<35"}}
