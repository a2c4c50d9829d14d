schema: 1
version: "10.1"
driver: "418.39"
gcc: "<=8"
visual_studio: "2017"
additions: [kepler/cublas]

origins:
  - name: nvidia
    untried: true
    pieces:
      - url: https://developer.download.nvidia.com/compute/cuda/10.1/Prod/local_installers/cuda_10.1.243_418.87.00_linux.run
        sha256: e7c22dc21278eb1b82f34a60ad7640b41ad3943d929bebda3008b72536855d31
        take: {builds/cuda-toolkit: .}

# NVIDIA made no wheels of this release, so its libraries are bundled into each artifact.
