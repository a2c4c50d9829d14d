schema: 1
version: 8.7.0
cuda: "10.2"
sm: ">=30 <=75"

origin:
  name: nvidia
  untried: true
  pieces:
    - url: https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-8.7.0.84_cuda10-archive.tar.xz
      sha256: 6d985aa9cf3e19b3d5d8542fbdb6ee7ddf159c4260bdf90809cd8ddff822b518
      take: {"*": .}
      skip: ["*_static*.a"]

# Assumed from the same release for CUDA 11, which aborts without it.
opens: {libcudnn.so.8: [libnvrtc.so]}
