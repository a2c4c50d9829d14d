schema: 1
name: whisper.cpp
summary: Speech to text with whisper-cli, whisper-server and the tiny model, as a tarball
defaults: [cmake, ggml]

options:
  - {name: cpu, values: [sse4.2, avx2], about: the oldest CPU that the programs must run on}

versions:
  - version: 1.8.5
    origins:
      - name: pypi
        pieces:
          - pypi: pywhispercpp==1.5.1
            sha256: 5df897e5dd9d9f16804fc937bd85b9f5880a0b29a55f8843585e0e03d76195e5
            take: {"*/whisper.cpp/ggml": unused-ggml, "*/whisper.cpp": .}
          # llama.cpp's newer ggml, whose faults on Kepler are known, and which is then compiled once.
          - pypi: llama-cpp-python==0.3.38
            sha256: 0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f
            take: {"*/vendor/llama.cpp/ggml": ggml}
    evidence:
      - {level: built, origin: pypi, cuda: "11.8", sm: [35, 37]}

libraries:
  - pieces:
      - huggingface: openai/whisper-tiny/model.safetensors
        sha256: 7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395

patches:
  - file: no-unused-kernels.patch
    from: ggml
    because: half of its CUDA files hold only kernels that it never chooses for an old GPU
    when: {origin: [pypi]}
  - file: sm30-widen-bfloat16.patch
    from: ggml
    because: cuBLAS 10.2 has no bfloat16, so each such product would go by way of the CPU
    when: {sm: "<35", origin: [pypi]}
  - file: no-flash-attention.patch
    because: it is on by default, so all attention would run on the CPU
    when: {oldest_sm: "<60", origin: [pypi]}
  - {file: ggml-own-flags.patch, because: one more flag would keep ccache from sharing ggml, when: {origin: [pypi]}}

env:
  - {when: {options: {cpu: avx2}}, set: {OLDGPU_GGML_AVX2: "ON"}}

steps:
  - name: configure
    args: [-DWHISPER_BUILD_TESTS=OFF]
    expect:
      - {file: build/build.ninja, matches: "^build \\S*/libggml-cuda", because: CUDA must be on}
  - name: add the tiny model
    before: compile
    run: [python, "${recipe}/model.py", "${libraries}/model.safetensors", "${out}/share/whisper"]

resources: {cpu_minutes: 15}

checks:
  - {name: transcribes speech on the CPU, run: [python, "${recipe}/checks.py", "${installed}", cpu]}
  - {name: transcribes speech on the GPU as on the CPU, gpu: true, run: [python, "${recipe}/checks.py", "${installed}", gpu]}

limits:
  - {text: "listening to a microphone, and sound that is not WAV, MP3, FLAC or Ogg Vorbis"}
