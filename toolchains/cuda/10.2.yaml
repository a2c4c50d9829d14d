schema: 1
version: "10.2"
driver: "440.33"
gcc: "<=8"
visual_studio: "2019"
additions: [kepler/cublas]

origins:
  - name: nvidia
    untried: true
    pieces:
      - url: https://developer.download.nvidia.com/compute/cuda/10.2/Prod/local_installers/cuda_10.2.89_440.33.01_linux.run
        sha256: 560d07fdcf4a46717f2242948cd4f92c5f9b6fc7eae10dd996614da913d5ca11
        take: {builds/cuda-toolkit: .}

# NVIDIA made no wheels of this release, so its libraries are bundled into each artifact.
