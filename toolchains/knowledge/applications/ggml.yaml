schema: 1
# The library under llama.cpp and whisper.cpp, for a log that does not show which program it is in.
name: ggml
called: ggml
recipe: llama-cpp-python
hints: '(?i)\bggml'
traces: '(?i)\bggml[_-](?:cuda|init_cublas|backend_cuda)'

symptoms:
  - code: no_kernel_image
    patterns: ['has no device code compatible with CUDA arch|not compiled with any CUDA arch']
    message: ggml has no code for the GPU

remedies:
  compile:
    - kind: build
      when: {sm: ">=35"}
      message: in the program's source folder, compile it for this GPU with ${toolkits}
      command: cmake --fresh -B build -DGGML_CUDA=ON -DCMAKE_CUDA_ARCHITECTURES="${archs}"; cmake --build build --config Release
