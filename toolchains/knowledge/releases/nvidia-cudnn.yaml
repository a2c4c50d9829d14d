schema: 1

# From NVIDIA's support matrices. Releases keep some code for a GPU after they stop running on it.
rules:
  - {cuda: "<11", sm: ">=80", refuse: cuDNN for CUDA 10 does not support sm_80 and newer}
  - {version: ">=8.8", sm: "<50", refuse: cuDNN 8.8 and newer support sm_50 and newer}
  - {version: ">=9.11", sm: "<75", refuse: cuDNN 9.11 and newer support sm_75 and newer}

documented:
  - {docs: [9.10.2.21], os: windows, name: nvidia-cudnn-cu12, cuda: "12.9", sm: [50, 60, 70, 80, 90, 100, 120]}
  - docs: [8.7.0]
    os: windows
    cuda: "11.8"
    sm: [35, 50, 60, 70, 80, 90]
    install: download cuDNN 8.7.0 for CUDA 11 from https://developer.nvidia.com/rdp/cudnn-archive
  - docs: [8.7.0]
    os: [linux, windows]
    cuda: "10.2"
    sm: [30, 50, 60, 70]
    install: download cuDNN 8.7.0 for CUDA 10.2 from https://developer.nvidia.com/rdp/cudnn-archive
  - docs: [7.6.5]
    os: [linux, windows]
    cuda: "10.1"
    sm: [30, 50, 60, 70]
    install: conda install -c conda-forge cudatoolkit=10.1 cudnn=7.6.5

# toolchains/tools/measure_releases.py wrote all that follows.
# Not measured: nvidia-cudnn-cu13 for linux: 9.28.0.42 9.28.1.4 9.29.0.40
# Not measured: nvidia-cudnn-cu13 for windows: 9.12.0.46 9.13.0.50 9.13.1.26 9.14.0.64 9.15.0.57 9.15.1.9 9.16.0.29 9.17.0.29 9.17.1.4 9.18.1.3 9.19.0.56 9.19.1.2 9.20.0.48 9.21.0.82 9.21.1.3 9.22.0.52 9.23.0.39 9.23.1.3 9.23.2.1 9.24.0.43 9.24.1.1 9.25.1.1 9.26.0.51 9.26.1.1 9.27.0.42 9.28.0.42 9.28.1.4 9.29.0.40
# Not measured: nvidia-cudnn-cu12 for linux: 8.9.0.131 8.9.1.23 8.9.2.26 8.9.4.25 8.9.5.30 8.9.6.50 9.11.0.98 9.11.1.4 9.12.0.46 9.13.0.50 9.13.1.26 9.14.0.64 9.15.0.57 9.15.1.9 9.16.0.29 9.17.0.29 9.17.1.4 9.18.0.77 9.18.1.3 9.19.0.56 9.20.0.48 9.21.0.82 9.21.1.3 9.22.0.52 9.23.0.39 9.23.1.3 9.23.2.1 9.24.0.43 9.24.1.1 9.25.1.1 9.26.0.51 9.26.1.1 9.27.0.42 9.28.0.42 9.28.1.4 9.29.0.40
# Not measured: nvidia-cudnn-cu12 for windows: 8.9.4.25 8.9.5.29 8.9.6.50 8.9.7.29 9.0.0.312 9.1.0.70 9.1.1.17 9.2.0.82 9.2.1.18 9.3.0.75 9.4.0.58 9.5.0.50 9.5.1.17 9.6.0.74 9.7.0.66 9.7.1.26 9.8.0.87 9.9.0.52 9.10.0.56 9.10.1.4 9.10.2.21 9.11.0.98 9.11.1.4 9.12.0.46 9.13.0.50 9.13.1.26 9.14.0.64 9.15.0.57 9.15.1.9 9.16.0.29 9.17.0.29 9.17.1.4 9.18.1.3 9.19.0.56 9.20.0.48 9.21.0.82 9.21.1.3 9.22.0.52 9.23.0.39 9.23.1.3 9.23.2.1 9.24.0.43 9.24.1.1 9.25.1.1 9.26.0.51 9.26.1.1 9.27.0.42 9.28.0.42 9.28.1.4 9.29.0.40
# Not measured: nvidia-cudnn-cu11 for linux: 8.5.0.96 8.6.0.163 8.8.0.121 8.8.1.3 8.9.0.131 8.9.1.23 8.9.2.26 8.9.4.25 8.9.5.30
# Not measured: nvidia-cudnn-cu11 for windows: 8.9.4.25 8.9.5.29 9.0.0.312 9.1.0.70 9.1.1.17 9.2.0.82 9.2.1.18 9.3.0.75 9.4.0.58 9.5.0.50 9.5.1.17 9.6.0.74 9.7.0.66 9.7.1.26 9.8.0.87 9.9.0.52 9.10.0.56 9.10.1.4 9.10.2.21
checked: "2026-12-29"
scanned:
  - {measured: [9.12.0.46, 9.27.0.42], inferred: [9.13.0.50, 9.13.1.26, 9.14.0.64, 9.15.0.57, 9.15.1.9, 9.16.0.29, 9.17.0.29, 9.17.1.4, 9.18.0.77, 9.18.1.3, 9.19.0.56, 9.19.1.2, 9.20.0.48, 9.21.0.82, 9.21.1.3, 9.22.0.52, 9.23.0.39, 9.23.1.3, 9.23.2.1, 9.24.0.43, 9.24.1.1, 9.25.1.1, 9.26.0.51, 9.26.1.1], os: [linux], name: nvidia-cudnn-cu13, cuda: "13.0", sm: [75, 80, 90, 100, 120], python: ">=3.6", glibc: "2.27"}
  - {measured: [9.10.2.21], os: [linux], name: nvidia-cudnn-cu12, cuda: "12.9", sm: [50, 60, 70, 80, 90, 100, 120], python: ">=3.6", glibc: "2.27"}
  - {measured: [9.10.2.21], inferred: [9.6.0.74, 9.7.0.66, 9.7.1.26, 9.8.0.87, 9.9.0.52, 9.10.0.56, 9.10.1.4], os: [linux], name: nvidia-cudnn-cu11, cuda: "11.8", sm: [50, 60, 70, 80, 90], python: ">=3.6", glibc: "2.27"}
  - {inferred: [9.6.0.74, 9.7.0.66, 9.7.1.26, 9.8.0.87, 9.9.0.52, 9.10.0.56, 9.10.1.4], os: [linux], name: nvidia-cudnn-cu12, cuda: "12.9", sm: [50, 60, 70, 80, 90], ptx: 100, python: ">=3.6", glibc: "2.27"}
  - {inferred: [9.5.1.17], os: [linux], name: nvidia-cudnn-cu12, cuda: "12.9", sm: [50, 60, 70, 80, 90], ptx: 100, python: ">=3.6", glibc: "2.28"}
  - {inferred: [9.5.1.17], os: [linux], name: nvidia-cudnn-cu11, cuda: "11.8", sm: [50, 60, 70, 80, 90], python: ">=3.6", glibc: "2.28"}
  - {inferred: [9.0.0.312, 9.1.0.70, 9.1.1.17, 9.2.0.82, 9.2.1.18, 9.3.0.75, 9.4.0.58, 9.5.0.50], os: [linux], name: nvidia-cudnn-cu12, cuda: "12.9", sm: [50, 60, 70, 80, 90], ptx: 100, python: ">=3.6", glibc: "2.17"}
  - {inferred: [9.0.0.312, 9.1.0.70, 9.1.1.17, 9.2.0.82, 9.2.1.18, 9.3.0.75, 9.4.0.58, 9.5.0.50], os: [linux], name: nvidia-cudnn-cu11, cuda: "11.8", sm: [50, 60, 70, 80, 90], python: ">=3.6", glibc: "2.17"}
  - {measured: [8.9.7.29], os: [linux], name: nvidia-cudnn-cu12, cuda: "12.2", sm: [50, 60, 70, 80, 90], ptx: 100, python: ">=3.6", glibc: "2.5"}
  - {measured: [8.9.6.50], os: [linux], name: nvidia-cudnn-cu11, cuda: "11.8", sm: [50, 60, 70, 80, 90], ptx: 100, python: ">=3.6", glibc: "2.5"}
  - {measured: [8.7.0.84], os: [linux], name: nvidia-cudnn-cu11, cuda: "11.8", sm: [35, 50, 60, 70, 80, 90], ptx: 100, python: ">=3.6", glibc: "2.5"}
