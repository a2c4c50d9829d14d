schema: 1
name: pytorch
summary: PyTorch, as a manylinux2014 wheel

options:
  - {name: cudnn, values: ["on", "off"], about: convolutions and RNNs through cuDNN}
  - {name: nccl, values: ["off", "on"], about: "NCCL for torch.distributed, as on a rack of K80s; with CUDA 11.8 only"}
  - {name: shortcuts, values: ["on", "off"], about: "precompiled headers, and for 2.6 less code to compile"}

cuda_libraries: [cublas, cufft, curand, cusolver, cusparse, nvrtc, nvtx]

tools:
  - when: {version: "<2"}
    conda: [cmake=3.22, ninja=1.12, pyyaml, typing_extensions, setuptools=59.5, wheel, numpy=1.21]
  # Built against NumPy 2, the wheel works with NumPy 1 as well.
  - when: {version: ">=2.6 <2.14"}
    conda: [cmake=3.26, ninja=1.12, pyyaml=6.0, typing_extensions=4.12, setuptools=75.8, wheel=0.45, "numpy>=2.0,<2.2"]
  - when: {version: ">=2.14"}
    conda: [cmake=3.31, ninja=1.12, pyyaml, "typing_extensions>=4.15", "scikit-build-core>=1.0", "packaging>=24.2", six, pip, numpy=2]

libraries:
  - name: openblas-0.3.28
  - when: {version: "<2.14"}
    pieces:
      - conda: linux-64/sleef-3.6.1-h1b44611_3.conda
        sha256: 06f1f324fc01481a85bcdf3e62e944101c60c31faa7920ebac6b8d153c2fef11
  - {name: nccl-2.21.5-cuda11, when: {options: {nccl: "on"}}}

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
      BLAS: OpenBLAS
      OpenBLAS_HOME: ${libraries}
  - when: {options: {shortcuts: "on"}}
    because: most of a C++ file's time goes on these headers
    set:
      OLDGPU_PRECOMPILE: >-
        torch/csrc/jit/python/pybind_utils.h
        ATen/ATen.h+torch/csrc/utils/pybind.h
        ATen/ATen.h+torch/csrc/jit/api/module.h
        ATen/ATen.h+torch/library.h
        torch/csrc/jit/ir/ir.h
        ATen/ATen.h
        ATen/core/Tensor.h+ATen/core/dispatch/Dispatcher.h
        ATen/core/Tensor.h+ATen/core/jit_type.h
        ATen/TensorIterator.h+ATen/cpu/vec/vec.h
        ATen/core/Tensor.h
        c10/core/TensorImpl.h
        onnx/defs/schema.h
        google/protobuf/descriptor.pb.h
  # Later versions build their own SLEEF, which also puts its header into the wheel.
  - when: {version: "<2.14"}
    because: its CMake files find SLEEF, and then link a bare -lsleef
    set: {USE_SYSTEM_SLEEF: "1", LIBRARY_PATH: "${libraries}/lib"}
  - when: {version: "<2.7"}
    because: the string ABI of the official wheels up to 2.6
    set: {_GLIBCXX_USE_CXX11_ABI: "0"}
  - because: glibc 2.17 hides PRId64 and its kin from C++ otherwise
    set:
      CXXFLAGS: -D__STDC_FORMAT_MACROS
      TORCH_NVCC_FLAGS: -D__STDC_FORMAT_MACROS
  - when: {version: ">=2.7"}
    because: the string ABI of the official wheels from 2.7 on, which later versions take for granted
    set:
      _GLIBCXX_USE_CXX11_ABI: "1"
      CXXFLAGS: -D__STDC_FORMAT_MACROS -D_GLIBCXX_USE_CXX11_ABI=1 -I${source}/cxx11-abi
      NVCC_PREPEND_FLAGS: -D_GLIBCXX_USE_CXX11_ABI=1 -I${source}/cxx11-abi
  - when: {version: "2.7"}
    because: this is how the patch for complex dot products takes effect
    set: {CMAKE_PROJECT_Torch_INCLUDE: "${source}/cmake/CblasDot.cmake"}
  - when: {version: "1.10"}
    because: this is how the patch for complex dot products takes effect
    set: {CMAKE_PROJECT_Torch_INCLUDE: "${source}/cmake/CblasDot.cmake"}
  - when: &with_cudnn {cudnn: ">=7"}
    set:
      USE_CUDNN: "1"
      CUDNN_ROOT: ${cudnn}
  - when: {options: {cudnn: "off"}}
    without: cuDNN
    because: the option cudnn is off
    set: {USE_CUDNN: "0"}
  - when: {options: {cudnn: "on"}, cuda: ">=11", sm: "<35"}
    without: cuDNN
    because: no cuDNN for CUDA 11 has code for sm_30; PyTorch's own convolutions and RNNs serve
    set: {USE_CUDNN: "0"}
  - when: {options: {nccl: "on"}}
    set: {USE_NCCL: "1", USE_SYSTEM_NCCL: "1", NCCL_ROOT: "${libraries}", NCCL_VERSION: "2"}
  - when: {options: {nccl: "off"}, version: ">=2.14"}
    without: NCCL
    because: Gloo serves torch.distributed on CPUs and GPUs
    set: {USE_NCCL: "0"}
  - when: {options: {nccl: "off"}, version: "<2.14"}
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
  - when: {version: ">=2.14"}
    without: MSLK, NVSHMEM and the kernels written in Python DSLs
    because: they need newer GPUs
    set: {USE_MSLK: "0", USE_NVSHMEM: "0", TORCH_NATIVE_AOT: "0"}
  - without: MAGMA
    because: from 1.13 on, cuSOLVER does the GPU's linear algebra, bar a few routines such as eig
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
  - name: add a header for std::regex
    when: {version: ">=2.7"}
    run: [install, -D, -m, "644", "${recipe}/regex.hpp", cxx11-abi/regex]
  - name: add a header for std::random_device
    when: {version: ">=2.7"}
    run: [install, -D, -m, "644", "${recipe}/random.hpp", cxx11-abi/random]
  - name: keep __ldg, which sm_30 lacks, out of fused kernels
    when: {version: "<1.11", sm: "<35"}
    run: [sed, -i, 's/"__ldg(/"*(/', torch/csrc/jit/codegen/fuser/codegen.cpp, torch/csrc/jit/tensorexpr/cuda_codegen.cpp]
  # Its setup.py clones NCCL unless the folder exists.
  - name: keep NCCL from being cloned
    when: {version: "2.7"}
    run: [mkdir, -p, third_party/nccl]
  - name: configure
    when: {version: "<2.14"}
    run: [python, setup.py, build, --cmake, --cmake-only]
    expect:
      - &cuda {file: build/caffe2/core/macros.h, matches: '"USE_CUDA", "(1|ON)"', because: CUDA must be on}
      - &numpy {file: build/CMakeCache.txt, matches: '^USE_NUMPY:\w+=(1|ON|True)$', because: NumPy must be on}
      - &gloo {file: build/CMakeCache.txt, matches: '^USE_GLOO:\w+=(1|ON|True)$', because: Gloo must be on}
      - file: aten/src/ATen/Config.h
        matches: 'WITH_LAPACK\(\) 1'
        because: LAPACK must be on
        when: {version: ">=1.13"}
      - file: aten/src/ATen/Config.h
        matches: 'CBLAS_DOT\(\) 1'
        because: complex dot products must go through CBLAS
        when: {version: ">=1.10"}
      - file: aten/src/ATen/cuda/CUDAConfig.h
        matches: 'AT_CUDNN_ENABLED\(\) 1'
        because: cuDNN must be on
        when: *with_cudnn
  # scikit-build-core cannot stop after configuring, so it builds and installs nothing instead.
  - name: configure
    when: {version: ">=2.14"}
    run: [python, -m, pip, wheel, ., --verbose, --no-deps, --no-build-isolation, --wheel-dir, build/empty,
          -Cbuild.tool-args=--version, -Cinstall.components=nothing]
    expect:
      - *cuda
      - *numpy
      - *gloo
      - {file: build/caffe2/core/macros.h, matches: '"LAPACK_INFO", "\w', because: LAPACK must be on}
      - file: build/caffe2/core/macros.h
        matches: '"USE_CUDNN", "(1|ON)"'
        because: cuDNN must be on
        when: *with_cudnn
  # To ninja, FILE^ is what is made from FILE.
  - name: compile one CUDA file
    when: {version: "<1.11"} # These go through FindCUDA, whose rules have relative paths.
    run: [ninja, -C, build, -j, "${jobs}", ../aten/src/ATen/native/cuda/FillKernel.cu^]
  - name: compile one CUDA file
    when: {version: ">=1.11"}
    run: [ninja, -C, build, -j, "${jobs}", "${source}/aten/src/ATen/native/cuda/FillKernel.cu^"]
  - name: compile
    when: {version: "<2.14"}
    run: [cmake, --build, build, --target, install, --parallel, "${jobs}"]
  - name: add SLEEF's header
    when: {version: "<2.14"}
    run: [cmake, -E, copy, "${libraries}/include/sleef.h", torch/include]
  - name: wheel
    when: {version: "<2.14"}
    run: [python, setup.py, bdist_wheel, --dist-dir, "${out}"]
  - name: wheel
    when: {version: ">=2.14"}
    run: [python, -m, pip, wheel, ., --verbose, --no-deps, --no-build-isolation, --wheel-dir, "${out}"]

# The minutes allow for a slower CPU than that of the record.
resources: {memory_per_job_gib: 4, disk_gib: 20, cpu_minutes: 420}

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
    when: *with_cudnn
  - name: works with LAPACK and NumPy
    run: [python, "${recipe}/checks.py", algebra]
  - name: passes C++ exceptions to Python
    run: [python, "${recipe}/checks.py", exceptions]
  - name: trains a convolutional net on the CPU
    run: [python, "${recipe}/checks.py", train]
  - name: all-reduces between two processes
    run: [python, "${recipe}/checks.py", all-reduce]
  - name: has a default back end for torch.distributed
    run: [python, "${recipe}/checks.py", default-back-end]
    when: {version: ">=2.6"}
  - {name: runs an element-wise op, gpu: true, run: [python, "${recipe}/checks.py", gpu-elementwise]}
  - {name: multiplies matrices, gpu: true, run: [python, "${recipe}/checks.py", gpu-matmul]}
  - {name: runs a convolution, gpu: true, run: [python, "${recipe}/checks.py", gpu-convolution]}
  - {name: runs a backward pass, gpu: true, run: [python, "${recipe}/checks.py", gpu-backward]}
  - {name: sorts and scans, gpu: true, run: [python, "${recipe}/checks.py", gpu-sort]}
  - {name: runs a special function, gpu: true, run: [python, "${recipe}/checks.py", gpu-compiled-at-run-time]}
  - name: runs TorchScript
    gpu: true
    run: [python, "${recipe}/checks.py", gpu-script]
    when: {version: "<2.14"}
  - {name: survives running out of memory, gpu: true, run: [python, "${recipe}/checks.py", gpu-out-of-memory]}
  - {name: runs layers in float32, gpu: true, run: [python, "${recipe}/checks.py", gpu-layers, float32]}
  - {name: runs layers in float16, gpu: true, run: [python, "${recipe}/checks.py", gpu-layers, float16]}
  - name: runs layers in bfloat16
    gpu: true
    run: [python, "${recipe}/checks.py", gpu-layers, bfloat16]
    when: {version: ">=2", cuda: "11"}

# A plan shows the first four, so those that most programs meet come first.
limits:
  - {text: "NumPy 2: install 'numpy<2'", when: {version: "<2.3"}}
  - {text: "torch.linalg.solve and several other solvers on the GPU, which need MAGMA", when: {version: "<1.13"}}
  - {text: "bfloat16 on the GPU: use float32", when: {sm: "<80", version: "<2"}}
  - {text: "fast bfloat16: it saves memory but no time", when: {oldest_sm: ">=35 <80", version: ">=2"}}
  - text: "bfloat16 at any useful speed, although is_bf16_supported() is true: use float32 or float16"
    when: {sm: "<35", version: ">=2"}
  - text: "sparse products and solvers, int8 products, ldl_solve and bfloat16 dot products on the GPU, which raise an error"
    when: &lowered {sm: "<35", cuda: ">=11"}
  - text: "torch.cuda.jiterator and TorchScript's fused GPU kernels, which NVRTC would have to compile"
    when: *lowered
  - text: "a fast Linear, unless DISABLE_ADDMM_CUDA_LT=1 is set; on a GeForce, catching OutOfMemoryError"
    when: {version: "2.7", sm: "<50"}
  - {text: "torch.compile on the GPU, since Triton needs sm_70", when: {sm: "<70", version: ">=2"}}
  - {text: "flash attention: scaled_dot_product_attention falls back to plain matrix products", when: {version: ">=2"}}
  - {text: "fast float16: it saves memory but no time", when: {sm: "<60"}}
  - {text: "models that torch.quantization has converted, which need FBGEMM or QNNPACK"}
  - {text: "most arithmetic between CSR or BSR tensors on the CPU, which needs MKL", when: {version: ">=2"}}
  - {text: "Fourier transforms in float16 on the GPU", when: {sm: "<53"}}
  - {text: "torch.linalg.eig on the GPU with over 2,048 rows, which needs MAGMA", when: {version: ">=1.13 <2.8"}}
