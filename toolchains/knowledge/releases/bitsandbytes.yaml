schema: 1

rules:
  - note: it loads its library for the CUDA release that PyTorch was built with, so install a PyTorch that runs first (oldgpu find torch)
  - {sm: "<75", note: LLM.int8() needs sm_75 or newer; 4-bit weights and the 8-bit optimisers do not}

# toolchains/tools/measure_releases.py wrote all that follows.
checked: "2026-12-29"
scanned:
  - {measured: [0.49.2, 0.51.0], inferred: [0.49.0, 0.49.1, 0.50.0, 0.50.1, 0.50.2], os: [linux, windows], cuda: "11.8", sm: [60, 70, 80, 90], python: ">=3.10", glibc: "2.24"}
  - {measured: [0.49.2, 0.51.0], inferred: [0.49.0, 0.49.1, 0.50.0, 0.50.1, 0.50.2], os: [linux, windows], cuda: "12.6", sm: [60, 70, 80, 90], python: ">=3.10", glibc: "2.24"}
  - {measured: [0.51.0], os: [linux, windows], cuda: "12.8", sm: [70, 80, 90, 100, 120], python: ">=3.10", glibc: "2.24"}
  - {measured: [0.51.0], inferred: [0.50.0, 0.50.1, 0.50.2], os: [linux, windows], cuda: "13.5", sm: [75, 80, 90, 100, 120], python: ">=3.10", glibc: "2.24"}
  - {measured: [0.49.2], inferred: [0.49.0, 0.49.1, 0.50.0, 0.50.1, 0.50.2], os: [linux, windows], cuda: "12.9", sm: [70, 80, 90, 100, 120], python: ">=3.10", glibc: "2.24"}
  - {measured: [0.49.2], inferred: [0.49.0, 0.49.1], os: [linux, windows], cuda: "13.0", sm: [75, 80, 90, 100, 120], python: ">=3.10", glibc: "2.24"}
  - {measured: [0.48.0, 0.48.2], inferred: [0.48.1], os: [linux, windows], cuda: "11.8", sm: [60, 70, 80, 90], python: ">=3.9", glibc: "2.24"}
  - {measured: [0.48.0, 0.48.2], inferred: [0.48.1], os: [linux, windows], cuda: "12.6", sm: [60, 70, 80, 90], python: ">=3.9", glibc: "2.24"}
  - {measured: [0.47.0, 0.48.0, 0.48.2], inferred: [0.48.1], os: [linux, windows], cuda: "12.9", sm: [70, 80, 90, 100, 120], python: ">=3.9", glibc: "2.24"}
  - {measured: [0.48.0, 0.48.2], inferred: [0.48.1], os: [linux, windows], cuda: "13.0", sm: [75, 80, 90, 100, 120], python: ">=3.9", glibc: "2.24"}
  - {measured: [0.46.0, 0.46.1, 0.47.0], os: [linux, windows], cuda: "11.8", sm: [50, 60, 70, 80, 90], python: ">=3.9", glibc: "2.24"}
  - {measured: [0.46.0, 0.46.1, 0.47.0], os: [linux, windows], cuda: "12.6", sm: [50, 60, 70, 80, 90], python: ">=3.9", glibc: "2.24"}
  - {measured: [0.46.1], os: [linux, windows], cuda: "12.9", sm: [75, 80, 90, 100, 120], python: ">=3.9", glibc: "2.24"}
  - {measured: [0.46.0], os: [linux, windows], cuda: "12.8", sm: [75, 80, 90, 100, 120], python: ">=3.9", glibc: "2.24"}
  - {measured: [0.45.2, 0.45.3, 0.45.5], inferred: [0.45.4], os: [linux, windows], cuda: "11.8", sm: [50, 60, 70, 80, 90], python: ">=3.8", glibc: "2.24"}
  - {measured: [0.45.2, 0.45.3, 0.45.5], inferred: [0.45.1, 0.45.4], os: [linux, windows], cuda: "12.6", sm: [50, 60, 70, 80, 90], python: ">=3.8", glibc: "2.24"}
  - {measured: [0.45.3, 0.45.5], inferred: [0.45.4], os: [linux, windows], cuda: "12.8", sm: [70, 80, 90, 100, 120], python: ">=3.8", glibc: "2.24"}
  - {inferred: [0.45.1], os: [linux, windows], cuda: "11.8", sm: [50, 60, 70, 80], python: ">=3.8", glibc: "2.24"}
  - {measured: [0.43.0, 0.43.3, 0.44.1, 0.45.0], inferred: [0.43.1, 0.43.2, 0.44.0], os: [linux, windows], cuda: "11.8", sm: [50, 60, 70, 80], python: ">=3.6", glibc: "2.24"}
  - {measured: [0.45.0], os: [linux, windows], cuda: "12.6", sm: [50, 60, 70, 80, 90], python: ">=3.6", glibc: "2.24"}
  - {measured: [0.43.3, 0.44.1], inferred: [0.43.1, 0.43.2, 0.44.0], os: [linux, windows], cuda: "12.5", sm: [50, 60, 70, 80, 90], python: ">=3.6", glibc: "2.24"}
  - {measured: [0.43.0], os: [linux, windows], cuda: "12.3", sm: [50, 60, 70, 80, 90], python: ">=3.6", glibc: "2.24"}
