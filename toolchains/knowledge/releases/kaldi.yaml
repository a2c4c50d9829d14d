schema: 1

# toolchains/tools/measure_releases.py wrote all that follows.
checked: "2026-12-29"
scanned:
  - {measured: [5.5.1172], os: [linux], cuda: "12.9", sm: [50, 60, 70, 80, 90, 100, 120], install: "CONDA_OVERRIDE_CUDA=12.9 conda create -n kaldi -c conda-forge \"kaldi=5.5.1172=cuda129hd86434a_3\""}
  - {measured: [5.5.1112], os: [linux], cuda: "12.0", sm: [52], ptx: 60, install: "CONDA_OVERRIDE_CUDA=12.0 conda create -n kaldi -c conda-forge \"kaldi=5.5.1112=cuda120h41cae9c_1\""}
