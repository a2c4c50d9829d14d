schema: 1

rules:
  # Before 1.16 the Linux wheels load cuDNN from Python, so a scan does not show it.
  - {version: "<1.19", takes_cudnn: ">=8.2 <9"}
  - {version: "<1.19", with: ["numpy<2"]}
  - {version: ">=1.21", extras: cuda, note: call onnxruntime.preload_dlls() first for it to find the libraries that pip installed}
  - {version: "<1.21", note: "it needs a CUDA toolkit of the same major version, and cuDNN's folder under site-packages/nvidia, on the library path"}

# toolchains/tools/measure_releases.py wrote all that follows.
checked: "2026-12-29"
scanned:
  - {measured: [1.29.0, 1.30.0, 1.32.0], inferred: [1.31.0, 1.31.1], os: [linux], cuda: "13.0", sm: [75, 80, 90, 120], takes_cudnn: ">=9.0 <10", python: ">=3.11 <=3.14", glibc: "2.28"}
  - {measured: [1.32.0], inferred: [1.28.0, 1.29.0, 1.30.0, 1.31.0, 1.31.1], os: [windows], cuda: "13.0", sm: [75, 80, 120], takes_cudnn: ">=9.0 <10", python: ">=3.11 <=3.14"}
  - {inferred: [1.28.0], os: [linux], cuda: "13.0", sm: [75, 80, 90, 120], takes_cudnn: ">=9.0 <10", python: ">=3.11 <=3.14", glibc: "2.27"}
  - {measured: [1.27.0], os: [linux, windows], cuda: "13.0", sm: [75, 80, 90, 100, 120], takes_cudnn: ">=9.0 <10", python: ">=3.11 <=3.14", glibc: "2.27"}
  - {measured: [1.24.4, 1.26.0], inferred: [1.24.1, 1.25.0, 1.25.1], os: [linux], cuda: "12.8", sm: [60, 70, 80, 90], ptx: 100, takes_cudnn: ">=9.0 <10", python: ">=3.11 <=3.14", glibc: "2.27"}
  - {measured: [1.24.4, 1.26.0], inferred: [1.24.1, 1.25.0, 1.25.1], os: [windows], cuda: "12.8", sm: [52, 61, 75, 86], ptx: 90, takes_cudnn: ">=9.0 <10", python: ">=3.11 <=3.14"}
  - {inferred: [1.22.0, 1.23.0, 1.23.2], os: [linux], cuda: "12.8", sm: [60, 70, 80, 90], ptx: 100, takes_cudnn: ">=9.0 <10", python: ">=3.10 <=3.13", glibc: "2.27"}
  - {inferred: [1.22.0, 1.23.0, 1.23.2], os: [windows], cuda: "12.8", sm: [52, 61, 75, 86], ptx: 90, takes_cudnn: ">=9.0 <10", python: ">=3.10 <=3.13"}
  - {measured: [1.21.0, 1.21.1], os: [linux], cuda: "12.2", sm: [60, 70, 80, 90], ptx: 100, takes_cudnn: ">=9.0 <10", python: ">=3.10 <=3.13", glibc: "2.27"}
  - {measured: [1.21.0, 1.21.1], os: [windows], cuda: "12.2", sm: [52, 61, 75, 86], ptx: 90, takes_cudnn: ">=9.0 <10", python: ">=3.10 <=3.13"}
  - {measured: [1.20.2], inferred: [1.20.0], os: [linux, windows], cuda: "12.2", sm: [52, 60, 70, 80], ptx: 90, takes_cudnn: "9", python: ">=3.10 <=3.13", glibc: "2.27"}
  - {measured: [1.19.0, 1.19.2], os: [linux, windows], cuda: "12.2", sm: [52, 60, 70, 80], ptx: 90, takes_cudnn: "9", python: ">=3.8 <=3.12", glibc: "2.27"}
  - {measured: [1.18.1], os: [linux, windows], cuda: "11.8", sm: [52, 60, 70, 80], ptx: 90, takes_cudnn: "8", python: ">=3.8 <=3.12", glibc: "2.27"}
  - {inferred: [1.17.0, 1.17.1, 1.18.0], os: [linux, windows], cuda: "11.8", sm: [52, 60, 70, 80], ptx: 90, takes_cudnn: "8", python: ">=3.8 <=3.12", glibc: "2.28"}
  - {measured: [1.16.3], os: [linux, windows], cuda: "11.8", sm: [52, 60, 70, 80], ptx: 90, takes_cudnn: "8", python: ">=3.8 <=3.11", glibc: "2.17"}
  - {measured: [1.16.0], os: [linux], cuda: "11.8", sm: [52, 60, 70, 80], ptx: 90, takes_cudnn: "8", python: ">=3.8 <=3.11", glibc: "2.17"}
  - {inferred: [1.16.0], os: [windows], cuda: "11.8", sm: [52, 60, 70, 80], ptx: 90, takes_cudnn: "8", python: ">=3.8 <=3.11"}
  - {measured: [1.15.0, 1.15.1], os: [linux], cuda: "11.8", sm: [52, 60, 70, 80], ptx: 90, python: ">=3.8 <=3.11", glibc: "2.17"}
  - {measured: [1.15.0, 1.15.1], os: [windows], cuda: "11.6", sm: [52, 60, 70, 80], ptx: 90, takes_cudnn: "8", python: ">=3.8 <=3.11"}
  - {measured: [1.13.1, 1.14.1], inferred: [1.12.0, 1.12.1, 1.14.0], os: [linux], cuda: "11.6", sm: [37, 50, 60, 70, 80], ptx: 90, python: ">=3.7 <=3.10", glibc: "2.17"}
  - {measured: [1.13.1, 1.14.1], inferred: [1.12.0, 1.12.1, 1.14.0], os: [windows], cuda: "11.6", sm: [37, 50, 60, 70, 80], ptx: 90, takes_cudnn: "8", python: ">=3.7 <=3.10"}
  - {inferred: [1.11.1], os: [linux], cuda: "11.6", sm: [37, 50, 60, 70, 80], ptx: 90, python: ">=3.7 <=3.9", glibc: "2.17"}
  - {inferred: [1.11.1], os: [windows], cuda: "11.6", sm: [37, 50, 60, 70, 80], ptx: 90, takes_cudnn: "8", python: ">=3.7 <=3.9"}
  - {measured: [1.11.0], os: [linux], cuda: "11.4", sm: [37, 50, 60, 70, 80], ptx: 90, python: ">=3.7 <=3.9", glibc: "2.17"}
  - {measured: [1.11.0], os: [windows], cuda: "11.4", sm: [37, 50, 60, 70, 80], ptx: 90, takes_cudnn: "8", python: ">=3.7 <=3.9"}
