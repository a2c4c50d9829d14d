schema: 1
name: faiss
summary: FAISS with its GPU indexes and Python module, as a wheel

versions:
  - version: 1.7.3
    needs:
      cuda: {range: ">=10.1 <=11.8", because: it came before CUDA 12}
      python: {range: ">=3.8 <=3.11", because: SWIG 4.0 knows no newer}
      sm: {range: ">=30", because: its kernels use warp shuffles}
    origins:
      - name: debian
        pieces:
          - debian: main/f/faiss/faiss_1.7.3.orig.tar.gz
            sha256: 3e4fac26d8c9e9008ecea4ae5fc414c658998fce4ba75835058b1a71d3516002
            take: {"*": .}
    evidence:
      - {level: built, origin: debian, cuda: "11.8", sm: [30]}
      - {level: built, origin: debian, cuda: "11.8", sm: [35]}

cuda_libraries: [cublas]

tools:
  - conda: [cmake=3.26, ninja=1.12, swig=4.0, setuptools=75.8, wheel=0.45, "numpy>=2.0,<2.2"]

libraries:
  - name: openblas-0.3.28

arch: {each: "${sm}-real", join: ";"}

env:
  - set:
      CXXFLAGS: -D__STDC_FORMAT_MACROS
      CUDAFLAGS: -D__STDC_FORMAT_MACROS -Wno-deprecated-gpu-targets

steps:
  - name: configure
    run: [cmake, --fresh, -B, build, -DCMAKE_BUILD_TYPE=Release, "-DCMAKE_CUDA_ARCHITECTURES=${arch}",
          -DFAISS_ENABLE_GPU=ON, -DFAISS_OPT_LEVEL=generic, -DBUILD_TESTING=OFF, -DBLA_VENDOR=OpenBLAS,
          "-DPython_EXECUTABLE=${tools}/bin/python"]
    expect:
      - {file: build/CMakeCache.txt, matches: "^FAISS_ENABLE_GPU:BOOL=ON", because: CUDA must be on}
  - name: compile
    run: [cmake, --build, build, --target, swigfaiss, --parallel, "${jobs}"]
  - name: wheel
    in: build/faiss/python
    run: [python, setup.py, bdist_wheel, --dist-dir, "${out}"]

resources: {memory_per_job_gib: 2, disk_gib: 2, cpu_minutes: 25}

artifact: {kind: wheel, fatbins: 50}

check_packages:
  - {pip: [numpy]}

checks:
  - {name: finds nearest neighbours on the CPU, run: [python, "${recipe}/checks.py", cpu]}
  - {name: searches IVFPQ indexes on the CPU, run: [python, "${recipe}/checks.py", cpu, ivfpq]}
  - {name: finds nearest neighbours on the GPU, gpu: true, run: [python, "${recipe}/checks.py", gpu]}
  - {name: finds them in float16 on the GPU, gpu: true, run: [python, "${recipe}/checks.py", gpu, float16]}
  - {name: searches IVFPQ indexes on the GPU, gpu: true, run: [python, "${recipe}/checks.py", gpu, ivfpq]}
