schema: 1

rules:
  - {version: "<2", with: ["numpy<2"]}

# toolchains/tools/measure_releases.py wrote all that follows.
checked: "2026-12-29"
scanned:
  - {measured: [3.4.0, 3.4.1, 3.5.0], os: [linux, windows], cuda: "13.0", sm: [75, 80, 90, 100, 120], python: ">=3.12", glibc: "2.28"}
  - {measured: [3.3.0], os: [linux, windows], cuda: "12.9", sm: [75, 80, 90, 100, 120], python: ">=3.12", glibc: "2.28"}
  - {measured: [3.2.0], os: [linux, windows], cuda: "12.9", sm: [50, 60, 70, 80, 90, 100, 120], python: ">=3.10", glibc: "2.28"}
  - {measured: [3.1.3], inferred: [3.0.0, 3.0.1, 3.0.2, 3.0.3, 3.0.4, 3.0.5, 3.1.0, 3.1.1, 3.1.2], os: [linux], cuda: "12.8", sm: [50, 60, 70, 80, 90, 100, 120], python: ">=3.10", glibc: "2.28"}
  - {measured: [3.1.3], inferred: [3.0.0, 3.0.1, 3.0.2, 3.0.3, 3.0.4, 3.0.5, 3.1.0, 3.1.1, 3.1.2], os: [windows], cuda: "12.5", sm: [50, 60, 70, 80, 90], ptx: 100, python: ">=3.10"}
  - {measured: [2.1.4], os: [linux], cuda: "12.8", sm: [50, 60, 70, 80, 90, 100, 120], python: ">=3.8", glibc: "2.28"}
  - {measured: [2.1.0, 2.1.4], inferred: [2.1.1, 2.1.2, 2.1.3], os: [windows], cuda: "12.4", sm: [50, 60, 70, 80, 90], ptx: 100, python: ">=3.8"}
  - {measured: [2.1.0, 2.1.2, 2.1.3], inferred: [2.1.1], os: [linux], cuda: "11.8", sm: [50, 60, 70, 80, 90], ptx: 100, python: ">=3.8", glibc: "2.28"}
  - {measured: [2.0.3], os: [linux, windows], cuda: "11.8", sm: [50, 60, 70, 80, 90], ptx: 100, python: ">=3.8", glibc: "2.17"}
  - {measured: [1.7.6], inferred: [1.7.1, 1.7.2, 1.7.3, 1.7.4, 1.7.5, 2.0.0, 2.0.1, 2.0.2], os: [linux], cuda: "11.8", sm: [50, 60, 70, 80], python: ">=3.8", glibc: "2.17"}
  - {measured: [1.7.6], inferred: [1.7.1, 1.7.2, 1.7.3, 1.7.4, 1.7.5, 2.0.0, 2.0.1, 2.0.2], os: [windows], cuda: "11.8", sm: [50, 60, 70, 80], ptx: 90, python: ">=3.8"}
  - {measured: [1.7.0.post0], os: [linux, windows], cuda: "11.0", sm: [50, 60, 70, 80], ptx: 90, python: ">=3.8", glibc: "2.17"}
  - {measured: [1.6.0, 1.6.2], inferred: [1.6.1], os: [linux, windows], cuda: "11.0", sm: [52, 60, 70, 80], ptx: 90, python: ">=3.7", glibc: "2.17"}
  - {measured: [1.5.2], inferred: [1.5.1], os: [linux, windows], cuda: "10.1", sm: [35, 50, 60, 70], ptx: 80, python: ">=3.6", glibc: "2.17"}
  - {measured: [1.5.0], os: [linux], cuda: "10.1", sm: [35, 50, 60, 70], ptx: 80, python: ">=3.6", glibc: "2.17"}
  - {measured: [1.2.0, 1.2.1, 1.3.3], inferred: [1.3.0.post0, 1.3.1, 1.3.2, 1.4.0, 1.4.1, 1.4.2, 1.5.0], os: [windows], cuda: "10.1", sm: [35, 50, 60, 70], ptx: 80, python: ">=3.6"}
  - {measured: [1.1.0, 1.3.3, 1.4.2], inferred: [1.2.0, 1.2.1, 1.3.0.post0, 1.3.1, 1.3.2, 1.4.0, 1.4.1], os: [linux], cuda: "10.0", sm: [35, 50, 60, 70], ptx: 80, python: ">=3.6", glibc: "2.12"}
  - {measured: [1.1.1], os: [linux, windows], cuda: "10.0", sm: [35, 50, 60, 70], ptx: 80, python: ">=3.6", glibc: "2.12"}
  - {measured: [1.1.0], os: [windows], cuda: "9.0", sm: [35, 50, 60, 70], ptx: 80, python: ">=3.6"}
  - {measured: [1.0.0, 1.0.2], inferred: [1.0.1], os: [linux, windows], cuda: "9.0", sm: [35, 50, 60, 70], ptx: 80, python: ">=3.6", glibc: "2.5"}
