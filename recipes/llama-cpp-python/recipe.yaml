schema: 1
name: llama-cpp-python
summary: llama.cpp with its Python bindings, as a wheel
defaults: [python, ggml]

options:
  - {name: cpu, values: [sse4.2, avx2], about: the oldest CPU that the wheel must run on}

versions:
  - version: 0.3.38
    needs:
      python: {range: ">=3.9", because: its build back end needs that}
    origins:
      - name: pypi
        pieces:
          - pypi: llama-cpp-python==0.3.38
            sha256: 0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f
            take: {"*/vendor/llama.cpp/ggml": ggml, "*": .}
    evidence:
      - {level: built, origin: pypi, cuda: "11.8", sm: [30]}
      - {level: built, origin: pypi, cuda: "11.8", sm: [35, 37]}

tools:
  - conda: [scikit-build-core]

patches:
  - file: no-unused-kernels.patch
    from: ggml
    because: half of its CUDA files hold only kernels that it never chooses for an old GPU
    when: {origin: [pypi]}
  - file: sm30-widen-bfloat16.patch
    from: ggml
    because: cuBLAS 10.2 has no bfloat16, so each such product would go by way of the CPU
    when: {sm: "<35", origin: [pypi]}

env:
  - set:
      SKBUILD_BUILD_DIR: build
      SKBUILD_CMAKE_VERBOSE: "false"
      CMAKE_ARGS: -DGGML_CUDA=ON -DCMAKE_CUDA_ARCHITECTURES=${arch} -DLLAMA_OPENSSL=OFF
  - because: a wheel has no links, so each library would be there six times
    set: {SKBUILD_WHEEL_EXCLUDE: "/bin;/include;/lib;/lib64;*.so.*.*;libggml-*.so"}
  - {when: {options: {cpu: avx2}}, set: {OLDGPU_GGML_AVX2: "ON"}}

steps:
  - {name: move ggml, before: wheel, run: [sh, "${recipe}/move-ggml.sh"]}
  - name: wheel
    expect:
      - {file: build/CMakeCache.txt, matches: "^GGML_CUDA:BOOL=ON", because: CUDA must be on}

resources: {cpu_minutes: 25}

check_packages:
  - {pip: [diskcache, gguf, jinja2, numpy, typing-extensions]}

checks:
  - {name: runs a small model on the CPU, run: [python, "${recipe}/checks.py", cpu]}
  - {name: gives the CPU's logits on the GPU, gpu: true, run: [python, "${recipe}/checks.py", gpu]}

limits:
  - {text: "flash_attn=True, and with it a quantized V cache", when: {oldest_sm: "<60"}}
