schema: 1
version: 9.10.2
cuda: "11"
sm: ">=50 <=90" # The last release for Maxwell, Pascal and Volta.
glibc: "2.27"

origin:
  name: pypi
  pieces:
    - pypi: nvidia-cudnn-cu11==9.10.2.21
      sha256: e69235a0035588490c971432b5413f85791728089ec97db55aed72f90d7890f2
      take: {nvidia/cudnn: .}
  links: {lib/libcudnn.so: libcudnn.so.9}

wheels:
  - requirement: nvidia-cudnn-cu11==9.10.2.21
    folder: nvidia/cudnn/lib
    libraries: [libcudnn.so.9]
