schema: 1
name: pywhispercpp
package: pywhispercpp
contains: [whisper.cpp, ggml]
signs: &names '(?i)pywhispercpp'
traces: *names

remedies:
  compile: &compile
    - kind: build
      when: {sm: ">=35"}
      message: have pip compile it for this GPU, with ${toolkits}
      env: {GGML_CUDA: "1", CMAKE_ARGS: "-DCMAKE_CUDA_ARCHITECTURES=${sm}"}
      command: pip install --force-reinstall --no-cache-dir --no-deps --no-binary pywhispercpp pywhispercpp
  # Early releases made 16-bit cuBLAS calls on every GPU.
  cublas: *compile
