schema: 1
version: 8.7.0
cuda: "11"
sm: ">=35 <=90"

origin:
  name: pypi
  pieces:
    - pypi: nvidia-cudnn-cu11==8.7.0.84
      sha256: b3e062498fbbb1c1930435a6a454c1b41c903e1e65b7063bd2b4021e8285408e
      take: {nvidia/cudnn: .}
  links: {lib/libcudnn.so: libcudnn.so.8}

wheels:
  - requirement: nvidia-cudnn-cu11==8.7.0.84
    folder: nvidia/cudnn/lib
    libraries: [libcudnn.so.8]

# Without it, a convolution can abort the process where glibc is as new as Debian 12's.
opens: {libcudnn.so.8: [libnvrtc.so]}
