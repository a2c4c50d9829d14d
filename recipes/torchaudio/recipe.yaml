schema: 1
name: torchaudio
summary: torchaudio, built against oldgpu's PyTorch

versions:
  - version: 2.11.1
    needs:
      python: {range: ">=3.10", because: it follows PyTorch}
    depends:
      pytorch: {range: ">=2.11", because: it uses that version's stable ABI}
    origins:
      - name: git
        untried: true
        pieces:
          - {git: "https://github.com/pytorch/audio.git", commit: 455331b1b3bb4aabfe3228f6f911fc3f11ae93b1}

  - version: 2.7.1
    needs:
      python: {range: ">=3.9", because: it follows PyTorch}
    depends:
      pytorch: {range: "2.7", because: each release is made for one PyTorch}
    origins:
      - name: git
        untried: true
        pieces:
          - {git: "https://github.com/pytorch/audio.git", commit: 95c61b4168fc5133be8dd8c1337d929d066ae6cf}

  - version: 2.6.0
    needs:
      python: {range: ">=3.7", because: it follows PyTorch}
    depends:
      pytorch: {range: "2.6", because: each release is made for one PyTorch}
    origins:
      - name: debian
        pieces:
          - debian: main/p/pytorch-audio/pytorch-audio_2.6.0.orig.tar.gz
            sha256: 3335d8fcf58c26acf3c628d751103b59226e01c91847ce56efb2a4e7ae8351ef
            take: {"*": .}
    evidence:
      - {level: built, origin: debian, cuda: "11.8", sm: [30]}
      - {level: built, origin: debian, cuda: "11.8", sm: [35]}

tools:
  - {when: {version: "<2.11"}, conda: [cmake=3.26, ninja=1.12, setuptools=75.8, wheel=0.45, "numpy<2.2"]}
  - {when: {version: ">=2.11"}, conda: [ninja=1.12, "setuptools>=77,<82", numpy=2]}

arch: {each: "${major}.${minor}", join: ";"}

env:
  - set:
      PYTHONPATH: ${depends}
      TORCH_CUDA_ARCH_LIST: ${arch}
      BUILD_VERSION: ${version}+${local_version}
      CXXFLAGS: -D__STDC_FORMAT_MACROS
      USE_CUDA: "1"
      MAX_JOBS: ${jobs}
      CMAKE_BUILD_PARALLEL_LEVEL: ${jobs}
  - when: {version: ">=2.7"}
    because: the string ABI of the PyTorch that it goes with
    set:
      CPPFLAGS: -D_GLIBCXX_USE_CXX11_ABI=1
      CXXFLAGS: -D__STDC_FORMAT_MACROS -D_GLIBCXX_USE_CXX11_ABI=1
      NVCC_PREPEND_FLAGS: -D_GLIBCXX_USE_CXX11_ABI=1
  - when: {version: ">=2.7"}
    because: PyTorch may bring a setuptools of its own, which must not hide the pinned one
    set: {PYTHONPATH: "${tools}/lib/python${python_version}/site-packages:${depends}"}
  - when: {version: "<2.11"}
    without: the FFmpeg and SoX back ends
    because: configuring them downloads unpinned files; `pip install soundfile` reads and writes audio
    set: {USE_FFMPEG: "0", BUILD_SOX: "0"}

steps:
  - name: wheel
    run: [python, setup.py, bdist_wheel, --dist-dir, "${out}"]

resources: {memory_per_job_gib: 3, disk_gib: 6, cpu_minutes: 10}

artifact: {kind: wheel, fatbins: 4}

check_packages:
  - {pip: [numpy]}

checks:
  - {name: was compiled with CUDA, run: [python, "${recipe}/checks.py", cuda]}
  - {name: filters a signal on the CPU, run: [python, "${recipe}/checks.py", filters, cpu]}
  - {name: filters a signal on the GPU, gpu: true, run: [python, "${recipe}/checks.py", filters, cuda]}

limits:
  - {text: "torchaudio.io and sox_effects, which need FFmpeg and SoX", when: {version: "<2.11"}}
