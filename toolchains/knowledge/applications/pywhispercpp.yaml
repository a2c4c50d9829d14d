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
    - kind: build
      when: {sm: ">=35 <50"}
      message: >-
        on Kepler, cuBLAS refuses the batched "Ex" products of ggml's attention, so change those calls
        in ggml-cuda.cu to float32 ones before compiling
  # Early releases made 16-bit cuBLAS calls on every GPU.
  cublas: *compile
