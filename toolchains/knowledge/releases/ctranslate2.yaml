schema: 1

# It opens cuBLAS and cuDNN by hand, so a scan does not show them. From its changelog and build scripts.
rules:
  - {version: "<4", takes_cudnn: ">=8.1 <9", note: faster-whisper 0.10 is the last that takes this release}
  - {version: ">=4 <4.5", takes_cudnn: ">=8.8 <9"}
  - {version: ">=4.5", takes_cudnn: ">=9.1 <10"}
  - {cuda: "11", with: [nvidia-cublas-cu11]}
  - {cuda: "12", with: [nvidia-cublas-cu12]}
  - {os: linux, note: add the lib folders under site-packages/nvidia to LD_LIBRARY_PATH}
  - {os: windows, note: add the bin folders under site-packages\nvidia to PATH}
  - {sm: "<70", note: 'float16 needs sm_70 or newer, so set compute_type="float32" (or "int8" on sm_61)'}

# toolchains/tools/measure_releases.py wrote all that follows.
checked: "2026-12-29"
scanned:
  - {measured: [4.9.5], os: [linux, windows], cuda: "12.8", sm: [60, 70, 80, 100, 120], ptx: 90, python: ">=3.9 <=3.15", glibc: "2.27"}
  - {inferred: [4.8.4, 4.8.5, 4.9.1, 4.9.2, 4.9.3, 4.9.4], os: [linux, windows], cuda: "12.8", sm: [60, 70, 80], ptx: 90, python: ">=3.9 <=3.15", glibc: "2.27"}
  - {inferred: [4.6.3, 4.7.0, 4.7.1, 4.7.2, 4.8.0, 4.8.1, 4.8.2, 4.8.3], os: [linux, windows], cuda: "12.8", sm: [60, 70, 80], ptx: 90, python: ">=3.9 <=3.14", glibc: "2.27"}
  - {inferred: [4.6.1, 4.6.2], os: [linux, windows], cuda: "12.8", sm: [60, 70, 80], ptx: 90, python: ">=3.9 <=3.14", glibc: "2.17"}
  - {inferred: [4.6.0], os: [linux, windows], cuda: "12.8", sm: [60, 70, 80], ptx: 90, python: ">=3.9 <=3.13", glibc: "2.17"}
  - {inferred: [4.2.1, 4.3.1, 4.4.0, 4.5.0], os: [linux, windows], cuda: "12.8", sm: [60, 70, 80], ptx: 90, python: ">=3.8 <=3.12", glibc: "2.17"}
  - {measured: [4.0.0, 4.1.0], os: [linux, windows], cuda: "12.2", sm: [60, 70, 80], ptx: 90, python: ">=3.8 <=3.12", glibc: "2.17"}
  - {measured: [3.22.0, 3.24.0], inferred: [3.19.0, 3.20.0, 3.21.0, 3.23.0], os: [linux, windows], cuda: "11.2", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.8 <=3.12", glibc: "2.17"}
  - {measured: [3.0.0, 3.17.1], inferred: [3.0.1, 3.0.2, 3.1.0, 3.2.0, 3.3.0, 3.4.0, 3.5.0, 3.5.1, 3.6.0, 3.7.0, 3.8.0, 3.9.0, 3.9.1, 3.10.0, 3.10.1, 3.10.2, 3.10.3, 3.11.0, 3.12.0, 3.13.0, 3.14.0, 3.15.0, 3.15.1, 3.16.0, 3.16.1, 3.17.0, 3.18.0], os: [linux, windows], cuda: "11.2", sm: [35, 50, 60, 70, 80], ptx: 90, python: ">=3.7 <=3.11", glibc: "2.17"}
