schema: 1
version: 9.10.2
cuda: "12"
sm: ">=50 <=121" # The last release for Maxwell, Pascal and Volta.
glibc: "2.27"

origin:
  name: pypi
  pieces:
    - pypi: nvidia-cudnn-cu12==9.10.2.21
      sha256: 949452be657fa16687d0930933f032835951ef0892b37d2d53824d1a84dc97a8
      take: {nvidia/cudnn: .}
  links: {lib/libcudnn.so: libcudnn.so.9}

wheels:
  - requirement: nvidia-cudnn-cu12==9.10.2.21
    folder: nvidia/cudnn/lib
    libraries: [libcudnn.so.9]
