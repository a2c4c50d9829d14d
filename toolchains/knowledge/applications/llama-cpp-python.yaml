schema: 1
name: llama-cpp-python
recipe: llama-cpp-python
package: llama_cpp_python
binaries: [llama_cpp/lib]
contains: [llama.cpp, ggml]
signs: &names '(?i)\bllama[_.-]cpp[_-]python|\b(?:import|from) llama_cpp|\bllama_cpp[/\\.]'
traces: *names
windows_variables: [CMAKE_ARGS]

remedies:
  compile: &compile
    - kind: build
      when: {sm: ">=50"}
      message: have pip compile the current llama-cpp-python for this GPU, with ${toolkits}
      env: {CMAKE_ARGS: "-DGGML_CUDA=ON -DCMAKE_CUDA_ARCHITECTURES=${sm}"}
      command: pip install --force-reinstall --no-cache-dir --no-deps llama-cpp-python
  # Early releases made 16-bit cuBLAS calls on every GPU.
  cublas: *compile
