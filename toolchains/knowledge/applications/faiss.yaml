schema: 1
name: FAISS
recipe: faiss
package: faiss
binaries: [faiss]
signs: '(?i)\bfaiss'
called: 'faiss(?:-gpu)?'
traces: 'Faiss assertion|faiss::'

remedies:
  unsupported_dtype:
    - {kind: setting, message: store and compute in float32, command: config.useFloat16 = False}
  compile:
    - kind: build
      when: {sm: ">=35"}
      message: compile FAISS for this GPU with ${toolkits}
      command: cmake -B build -DFAISS_ENABLE_GPU=ON -DCMAKE_CUDA_ARCHITECTURES="${archs}"; cmake --build build
