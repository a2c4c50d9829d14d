schema: 1

# NVIDIA's NCCL for CUDA 11, which still has code for old GPUs.
pieces:
  - pypi: nvidia-nccl-cu11==2.21.5
    sha256: 49d8350629c7888701d1fd200934942671cb5c728f49acc5a0b3a768820bed29
    take: {nvidia/nccl: .}
