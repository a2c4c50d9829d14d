schema: 1
name: llama-cpp-python
summary: llama.cpp with its Python bindings, as a wheel

options:
  - {name: cpu, values: [sse4.2, avx2], about: the oldest CPU that the wheel must run on}

versions:
  - version: 0.3.38
    needs:
      cuda: {range: ">=11.4", because: it is C++17 and needs GCC 10}
      sm: {range: ">=30", because: its kernels use warp shuffles}
      python: {range: ">=3.9", because: its build back end needs that}
    origins:
      - name: pypi
        pieces:
          - pypi: llama-cpp-python==0.3.38
            sha256: 0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f
            take: {"*": .}
    evidence:
      - {level: configured, origin: pypi, cuda: "11.8", sm: [35, 37]}

cuda_libraries: [cublas]

tools:
  - conda: [cmake=3.26, ninja=1.12, scikit-build-core, pip]

patches:
  - file: sm30-widen-bfloat16.patch
    because: cuBLAS 10.2 has no bfloat16, so each such product would go by way of the CPU
    when: {sm: "<35"}

# Its default is PTX alone, which an older driver of the same CUDA version cannot load.
arch: {each: "${sm}-real", join: ";"}

env:
  - set:
      CMAKE_BUILD_PARALLEL_LEVEL: ${jobs}
      SKBUILD_BUILD_DIR: build
      SKBUILD_CMAKE_VERBOSE: "false"
      CXXFLAGS: -D__STDC_FORMAT_MACROS
      CUDAFLAGS: -D__STDC_FORMAT_MACROS -Wno-deprecated-gpu-targets
  - because: a wheel has no links, so each library would be there six times
    set: {SKBUILD_WHEEL_EXCLUDE: "/bin;/include;/lib;/lib64;*.so.*.*;libggml-*.so"}
  - without: flash attention, NCCL and virtual memory pools on the GPU
    because: old GPUs gain nothing by them, and the pools would make the import need a driver
    set:
      CMAKE_ARGS: >-
        -DCMAKE_CUDA_ARCHITECTURES=${arch} -DGGML_CUDA=ON -DGGML_NATIVE=OFF -DGGML_CCACHE=OFF
        -DGGML_CUDA_FA=OFF -DGGML_CUDA_NCCL=OFF -DGGML_CUDA_NO_VMM=ON -DLLAMA_OPENSSL=OFF
  - when: {options: {cpu: sse4.2}}
    set:
      SKBUILD_CMAKE_DEFINE: GGML_SSE42=ON;GGML_AVX=OFF;GGML_AVX2=OFF;GGML_BMI2=OFF;GGML_FMA=OFF;GGML_F16C=OFF
  - when: {options: {cpu: avx2}}
    set:
      SKBUILD_CMAKE_DEFINE: GGML_SSE42=ON;GGML_AVX=ON;GGML_AVX2=ON;GGML_BMI2=ON;GGML_FMA=ON;GGML_F16C=ON

steps:
  - name: wheel
    run: [python, -m, pip, wheel, ., --verbose, --no-deps, --no-build-isolation, --wheel-dir, "${out}"]
    expect:
      - {file: build/CMakeCache.txt, matches: "^GGML_CUDA:BOOL=ON", because: CUDA must be on}

resources: {memory_per_job_gib: 2, disk_gib: 3, cpu_minutes: 55}

artifact: {kind: wheel, fatbins: 150}

check_packages:
  - {pip: [diskcache, gguf, jinja2, numpy, typing-extensions]}

checks:
  - {name: runs a small model on the CPU, run: [python, "${recipe}/checks.py", cpu]}
  - {name: gives the CPU's logits on the GPU, gpu: true, run: [python, "${recipe}/checks.py", gpu]}

limits:
  - {text: "flash_attn=True, and with it a quantized V cache"}
