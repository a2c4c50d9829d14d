schema: 1
name: xgboost
summary: Gradient-boosted trees, as a wheel
defaults: [python]

versions:
  - version: 2.1.4 # 3.0 calls functions that came with CUDA 12.
    needs:
      cuda: {range: ">=11.4 <=12.8", because: it is C++17 and was released for those}
      sm: {range: ">=30", because: its kernels use warp shuffles}
    origins:
      - name: pypi
        pieces:
          - pypi: xgboost==2.1.4
            sha256: ab84c4bbedd7fae1a26f61e9dd7897421d5b08454b51c6eb072abc1d346d08d7
            take: {"*/cpp_src": ., "*": python-package} # As in its repository.
    evidence:
      - {level: built, origin: pypi, cuda: "11.8", sm: [35]}

tools:
  - conda: [hatchling, packaging]

patches:
  - {file: toolkit-thrust.patch, because: the toolkit has Thrust and CUB without their files for CMake}

steps:
  - name: configure
    before: wheel
    run: [cmake, --fresh, -B, build, -DUSE_CUDA=ON, -DHIDE_CXX_SYMBOLS=ON]
    expect:
      - {file: build/build.ninja, matches: "updater_gpu_hist.cu.o", because: CUDA must be on}
  - {name: compile, before: wheel, run: [cmake, --build, build]}
  - {name: wheel, in: python-package}

resources: {memory_per_job_gib: 2.5, disk_gib: 2, cpu_minutes: 35}

artifact: {fatbins: 40}

checks:
  - {name: learns and explains on the CPU, run: [python, "${recipe}/checks.py", cpu]}
  - {name: learns and explains on the GPU as on the CPU, gpu: true, run: [python, "${recipe}/checks.py", cuda]}

limits:
  - {text: "training on several GPUs at once, which takes NCCL"}
