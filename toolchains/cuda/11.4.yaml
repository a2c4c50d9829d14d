schema: 1
version: "11.4"
driver: "450.80.02"
gcc: ">=6 <=10" # GCC 11.2 and later fail in std_function.h.
visual_studio: "2019"
additions: [kepler/cublas]

origins:
  - name: nvidia
    untried: true
    pieces:
      - url: https://developer.download.nvidia.com/compute/cuda/11.4.4/local_installers/cuda_11.4.4_470.82.01_linux.run
        sha256: 44545a7abb4b66dfc201dcad787b5e8352e5b7ddf3e3cc5b2e9177af419c25c8
        take:
          builds/cuda_*/bin: bin
          builds/cuda_nvcc/nvvm: nvvm
          builds/*/targets: targets
    links: {include: targets/x86_64-linux/include, lib64: targets/x86_64-linux/lib}

# With no wheels listed, its libraries are bundled into each artifact.
