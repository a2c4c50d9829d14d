schema: 1
name: cupy
summary: NumPy and SciPy on the GPU, as a wheel
defaults: [python]

versions:
  - version: 13.6.0 # The last for CUDA 11.
    needs:
      cuda: {range: ">=11.8 <13", because: it opens NVRTC by the name that it has in NVIDIA's wheels}
      python: {range: ">=3.9 <=3.13", because: it was released for those}
      sm: {range: ">=35", because: NVRTC 11 compiles for nothing older}
    origins:
      - name: pypi
        pieces:
          - pypi: cupy==13.6.0
            sha256: 3cba30ae3dd32b5d5c6536e710cb98015227cd4ba83c46b3f1825a7ae55b6667
            take: {"*": .}
    evidence:
      - {level: built, origin: pypi, cuda: "11.8", sm: [35]}

cuda_libraries: [cublas, cufft, curand, cusolver, cusparse, nvrtc]

tools:
  - conda: [setuptools=80, cython=3.0, fastrlock]

patches:
  - {file: link-what-it-opens.patch, because: "so that pip brings NVRTC, and CuPy opens that one"}
  - {file: headers-from-pip.patch, because: some kernels need CUDA's headers where there is no toolkit}

arch: {each: "arch=compute_${sm},code=sm_${sm}", join: ";"}

env:
  - set: {CUPY_NVCC_GENERATE_CODE: "${arch}", CUPY_NUM_BUILD_JOBS: "${jobs}", CUPY_NUM_NVCC_THREADS: "1"}

steps:
  - {name: configure, before: wheel, run: [python, setup.py, --version]} # It fails if a library lacks.

resources: {memory_per_job_gib: 4, disk_gib: 3, cpu_minutes: 15}

artifact: {fatbins: 3}

checks:
  - {name: compiles its kernels to cubins, run: [python, "${recipe}/checks.py", compile, "${cuda_version}", "${arch}"]}
  - {name: gives NumPy's results with its own kernels, gpu: true, run: [python, "${recipe}/checks.py", arrays]}
  - {name: gives NumPy's results with CUDA's libraries, gpu: true, run: [python, "${recipe}/checks.py", libraries]}

limits:
  - {text: "cuDNN, cuTENSOR and NCCL; FFT callbacks and backend='nvcc', unless a toolkit is installed"}
  - {text: "cooperative launches, which cupy.fuse needs to go on after a reduction", when: {sm: "<60"}}
  - {text: "CUPY_COMPILE_WITH_PTX, and kernels compiled with -rdc: driver 470 takes neither from NVRTC 11.8", when: {sm: "<50"}}
