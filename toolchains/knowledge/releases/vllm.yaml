schema: 1

rules:
  - {sm: "<70", refuse: vLLM supports sm_70 and newer}
  - {sm: "<80", note: "bfloat16 needs sm_80 or newer, so give --dtype half"}

# toolchains/tools/measure_releases.py wrote all that follows.
checked: "2026-12-29"
scanned:
  - {measured: [0.36.0], inferred: [0.32.0, 0.33.0, 0.34.0, 0.35.0], os: [linux], cuda: "13.0", sm: [75, 80, 90, 100, 120], python: ">=3.11 <=3.14", glibc: "2.28"}
  - {inferred: [0.22.0, 0.22.1, 0.23.0, 0.24.0, 0.25.0, 0.25.1, 0.26.0, 0.27.0, 0.27.1, 0.28.0, 0.29.0, 0.30.0, 0.31.0], os: [linux], cuda: "13.0", sm: [75, 80, 90, 100, 120], python: ">=3.10 <=3.14", glibc: "2.28"}
  - {inferred: [0.21.0], os: [linux], cuda: "13.0", sm: [75, 80, 90, 100, 120], python: ">=3.10 <=3.14", glibc: "2.24"}
  - {measured: [0.20.0], inferred: [0.20.1, 0.20.2], os: [linux], cuda: "13.0", sm: [75, 80, 90, 100, 120], python: ">=3.10 <=3.14", glibc: "2.35"}
  - {measured: [0.19.1], os: [linux], cuda: "12.9", sm: [70, 80, 90, 100, 120], python: ">=3.10 <=3.13", glibc: "2.31"}
  - {inferred: [0.12.0, 0.13.0, 0.14.0, 0.14.1, 0.15.0, 0.15.1, 0.16.0, 0.17.0, 0.17.1, 0.18.0, 0.18.1, 0.19.0], os: [linux], cuda: "12.9", sm: [70, 80, 90], python: ">=3.10 <=3.13", glibc: "2.31"}
  - {inferred: [0.11.1, 0.11.2], os: [linux], cuda: "12.9", sm: [70, 80, 90], python: ">=3.10 <=3.13", glibc: "2.5"}
  - {inferred: [0.10.2, 0.11.0], os: [linux], cuda: "12.9", sm: [70, 80, 90], python: ">=3.9 <=3.13", glibc: "2.5"}
  - {inferred: [0.8.4, 0.8.5, 0.8.5.post1, 0.9.0, 0.9.0.1, 0.9.1, 0.9.2, 0.10.0, 0.10.1, 0.10.1.1], os: [linux], cuda: "12.9", sm: [70, 80, 90], python: ">=3.9 <=3.12", glibc: "2.5"}
  - {inferred: [0.6.4, 0.6.4.post1, 0.6.5, 0.6.6, 0.6.6.post1, 0.7.0, 0.7.1, 0.7.2, 0.7.3, 0.8.0, 0.8.1, 0.8.2, 0.8.3], os: [linux], cuda: "12.9", sm: [70, 80, 90], python: ">=3.9", glibc: "2.5"}
  - {inferred: [0.5.2, 0.5.3, 0.5.3.post1, 0.5.4, 0.5.5, 0.6.0, 0.6.1, 0.6.1.post1, 0.6.1.post2, 0.6.2, 0.6.3, 0.6.3.post1], os: [linux], cuda: "12.9", sm: [70, 80, 90], python: ">=3.8", glibc: "2.5"}
  - {inferred: [0.3.1, 0.3.2, 0.3.3, 0.4.0, 0.4.0.post1, 0.4.1, 0.4.2, 0.4.3, 0.5.0, 0.5.0.post1, 0.5.1], os: [linux], cuda: "12.9", sm: [70, 80, 90], python: ">=3.8 <=3.11", glibc: "2.5"}
  - {measured: [0.3.0], os: [linux], cuda: "12.1", sm: [70, 80, 90], python: ">=3.8 <=3.11", glibc: "2.5"}
