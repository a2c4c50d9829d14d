schema: 1

# From its table of tested configurations. It opens its libraries by hand, so a scan does not show them.
rules:
  - {version: ">=2.15", os: linux, extras: and-cuda}
  # What the extra of 2.14 brings, less a TensorRT that has no wheel for Python 3.11.
  - version: "2.14"
    os: linux
    with: [nvidia-cuda-runtime-cu11==11.8.89, nvidia-cublas-cu11==11.11.3.6, nvidia-cufft-cu11==10.9.0.58,
           nvidia-cudnn-cu11==8.7.0.84, nvidia-curand-cu11==10.3.0.86, nvidia-cusolver-cu11==11.4.1.48,
           nvidia-cusparse-cu11==11.7.5.86, nvidia-nccl-cu11==2.16.5, nvidia-cuda-cupti-cu11==11.8.87,
           nvidia-cuda-nvcc-cu11==11.8.89]
  - {version: "<2.14", note: it needs a CUDA toolkit of the same major version and cuDNN on the library path}
  - {version: "<2.14", with: ["numpy<2"]}
  - {version: ">=2.12 <2.14", takes_cudnn: ">=8.6 <9"}
  - {version: ">=2.5 <2.12", takes_cudnn: ">=8.1 <9"}
  - {version: "2.4", takes_cudnn: ">=8.0 <9"}
  - {version: "<2.4", takes_cudnn: ">=7.6 <8"}

# From 2.17 on its code starts at sm_60, and from 2.11 on it is for the CPU alone on Windows.
documented:
  - {docs: [2.18.0, 2.18.1], os: linux, cuda: "12.5", sm: [60, 70, 80], ptx: 90, cudnn: "9.3", python: ">=3.9 <=3.12", glibc: "2.17"}
  - {docs: [2.11.1, 2.12.1, 2.13.1, 2.14.1, 2.15.1, 2.16.2, 2.17.1, 2.18.1, 2.19.1, 2.20.0, 2.21.0, 2.22.1], os: windows}

# toolchains/tools/measure_releases.py wrote all that follows.
checked: "2026-12-29"
scanned:
  - {measured: [2.22.1], os: [linux], cuda: "12.5", sm: [60, 70, 80, 90], ptx: 100, takes_cudnn: ">=9.10.2.21 <10.0", python: ">=3.10 <=3.14", glibc: "2.27"}
  - {measured: [2.17.1], os: [linux], cuda: "12.3", sm: [60, 70, 80, 90], ptx: 100, cudnn: "8.9.7.29", python: ">=3.9 <=3.12", glibc: "2.17"}
  - {measured: [2.16.2], os: [linux], cuda: "12.3", sm: [50, 60, 70, 80, 90], ptx: 100, cudnn: "8.9.7.29", python: ">=3.9 <=3.12", glibc: "2.17"}
  - {measured: [2.15.1], os: [linux], cuda: "12.2", sm: [50, 60, 70, 80], ptx: 90, cudnn: "8.9.4.25", python: ">=3.9 <=3.11", glibc: "2.17"}
  - {measured: [2.14.1], os: [linux], cuda: "11.8", sm: [35, 50, 60, 70, 80], ptx: 90, cudnn: "8.7.0.84", python: ">=3.9 <=3.11", glibc: "2.17"}
  - {measured: [2.12.1, 2.13.1], inferred: [2.12.0, 2.13.0], os: [linux], cuda: "11.8", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.8 <=3.11", glibc: "2.17"}
  - {inferred: [2.11.1], os: [linux], cuda: "11.8", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.8 <=3.10", glibc: "2.17"}
  - {inferred: [2.9.0, 2.9.1, 2.9.2, 2.9.3, 2.10.0, 2.10.1, 2.11.0], os: [linux], cuda: "11.8", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.7 <=3.10", glibc: "2.17"}
  - {measured: [2.10.1], inferred: [2.8.0, 2.8.1, 2.8.2, 2.8.3, 2.8.4, 2.9.0, 2.9.1, 2.9.2, 2.9.3, 2.10.0], os: [windows], cuda: "11.2", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.7 <=3.10"}
  - {inferred: [2.8.0, 2.8.1, 2.8.2, 2.8.3, 2.8.4], os: [linux], cuda: "11.8", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.7 <=3.10", glibc: "2.12"}
  - {inferred: [2.5.3, 2.6.3, 2.6.4, 2.6.5, 2.7.0, 2.7.1, 2.7.2, 2.7.3, 2.7.4], os: [linux], cuda: "11.8", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.7 <=3.9", glibc: "2.12"}
  - {inferred: [2.5.3, 2.6.3, 2.6.4, 2.6.5, 2.7.0, 2.7.1, 2.7.2, 2.7.3, 2.7.4], os: [windows], cuda: "11.2", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.7 <=3.9"}
  - {inferred: [2.5.0, 2.5.1, 2.5.2, 2.6.0, 2.6.1, 2.6.2], os: [linux], cuda: "11.8", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.6 <=3.9", glibc: "2.12"}
  - {inferred: [2.5.0, 2.5.1, 2.5.2, 2.6.0, 2.6.1, 2.6.2], os: [windows], cuda: "11.2", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.6 <=3.9"}
  - {inferred: [2.4.1, 2.4.2, 2.4.3, 2.4.4], os: [linux], cuda: "11.8", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.6 <=3.8", glibc: "2.12"}
  - {inferred: [2.4.1, 2.4.2, 2.4.3, 2.4.4], os: [windows], cuda: "11.2", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.6 <=3.8"}
  - {measured: [2.4.0], os: [linux, windows], cuda: "11.0", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.6 <=3.8", glibc: "2.12"}
  - {measured: [2.3.0], os: [linux], cuda: "10.1", sm: [35, 52, 60, 70], ptx: 80, python: ">=3.5 <=3.8", glibc: "2.12"}
  - {measured: [2.2.0], os: [linux], cuda: "10.1", sm: [35, 52, 60, 70], ptx: 50, python: ">=3.5 <=3.8", glibc: "2.12"}
  - {unknown: [2.2.1, 2.2.2, 2.2.3, 2.3.1, 2.3.2, 2.3.3, 2.3.4, 2.14.0, 2.15.0, 2.15.0.post1, 2.16.1, 2.17.0, 2.18.0, 2.18.1, 2.19.0, 2.19.1, 2.20.0, 2.21.0, 2.22.0], os: linux, name: tensorflow}
  - {unknown: [2.2.0, 2.2.1, 2.2.2, 2.2.3, 2.3.0, 2.3.1, 2.3.2, 2.3.3, 2.3.4, 2.11.0, 2.11.1, 2.12.0, 2.12.1, 2.13.0, 2.13.1, 2.14.0, 2.14.1, 2.15.0, 2.15.1, 2.16.1, 2.16.2, 2.17.0, 2.17.1, 2.18.0, 2.18.1, 2.19.0, 2.19.1, 2.20.0, 2.21.0, 2.22.0, 2.22.1], os: windows, name: tensorflow}
