schema: 1
# The library under llama.cpp and whisper.cpp, for a log that does not show which program it is in.
name: ggml
called: ggml
recipe: llama-cpp-python
hints: '(?i)\bggml'
traces: '(?i)\bggml[_-](?:cuda|init_cublas|backend_cuda)'

symptoms:
  - code: no_kernel_image
    patterns: ['has no device code compatible|not compiled with any CUDA arch']
    message: ggml has no code for the GPU
  - code: driver_too_old
    cause: build
    patterns: ['ggml.{0,200}?CUDA error: device kernel image is invalid']
    message: ggml compresses its kernels, when built with CUDA 12.8 or newer, in a way that drivers before 550 cannot read
  - code: unsupported_feature
    last_resort: true
    patterns: ['(?i)CUDA (?:error )?801\b.{0,2000}?ggml|CUDA error: operation not supported.{0,200}?ggml']
    message: ggml asks for memory pools or virtual memory, which this GPU or its driver does not offer
    fixes:
      - {kind: build, message: compile a current release with this option added, command: -DGGML_CUDA_NO_VMM=ON}

remedies:
  compile: &compile
    - kind: build
      when: {sm: ">=35"}
      message: in the program's source folder, compile a current release for this GPU with ${toolkits}
      command: cmake --fresh -B build -DGGML_CUDA=ON -DCMAKE_CUDA_ARCHITECTURES="${archs}"; cmake --build build --config Release
  # Early releases made 16-bit cuBLAS calls on every GPU.
  cublas: *compile
