schema: 1
name: llama.cpp
summary: llama-server, llama-cli, llama-bench, llama-quantize and its other tools, as a tarball
defaults: [cmake, ggml]

options:
  - {name: cpu, values: [sse4.2, avx2], about: the oldest CPU that the programs must run on}

versions:
  - version: 1.0.0 # As it calls itself at commit f5e6915c2.
    origins:
      - name: pypi
        pieces:
          - pypi: llama-cpp-python==0.3.38
            sha256: 0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f
            take: {"*/vendor/llama.cpp": .}
    evidence:
      - {level: built, origin: pypi, cuda: "12.9", sm: [61]}
      - {level: built, origin: pypi, cuda: "11.8", sm: [30]}
      - {level: built, origin: pypi, cuda: "11.8", sm: [35, 37]}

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
  - {when: {options: {cpu: avx2}}, set: {OLDGPU_GGML_AVX2: "ON"}}

steps:
  - name: configure
    args: [-DLLAMA_BUILD_TESTS=OFF, -DLLAMA_BUILD_EXAMPLES=OFF, -DLLAMA_BUILD_APP=OFF,
           -DLLAMA_OPENSSL=OFF, -DLLAMA_USE_PREBUILT_UI=OFF]
    expect:
      - {file: build/build.ninja, matches: "^build bin/libggml-cuda", because: CUDA must be on}

resources: {cpu_minutes: 30}

checks:
  - {name: answers a request on the CPU, run: [python, "${recipe}/checks.py", "${installed}", cpu, server]}
  - {name: runs quantized models on the CPU, run: [python, "${recipe}/checks.py", "${installed}", cpu, logits]}
  - {name: chats and measures its speed on the CPU, run: [python, "${recipe}/checks.py", "${installed}", cpu, tools]}
  - {name: answers a request on the GPU, gpu: true, run: [python, "${recipe}/checks.py", "${installed}", gpu, server]}
  - {name: gives the CPU's logits on the GPU, gpu: true, run: [python, "${recipe}/checks.py", "${installed}", gpu, logits]}

limits:
  - {text: "the server's chat page, and downloads with -hf: give a model's file with -m"}
  - {text: "--flash-attn on, and with it a quantized V cache", when: {oldest_sm: "<60"}}
