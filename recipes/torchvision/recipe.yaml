schema: 1
name: torchvision
summary: torchvision, built against oldgpu's PyTorch

versions:
  - version: 0.29.2
    needs:
      python: {range: ">=3.10", because: it follows PyTorch}
    depends:
      pytorch: {range: ">=2.14", because: it uses that version's stable ABI}
    origins:
      - name: git
        untried: true
        pieces:
          - {git: "https://github.com/pytorch/vision.git", commit: f12281517f1b2f6255904639b027c9436f3e5008}

  - version: 0.22.1
    needs:
      python: {range: ">=3.9", because: it follows PyTorch}
    depends:
      pytorch: {range: "2.7", because: each release is made for one PyTorch}
    origins:
      - name: git
        untried: true
        pieces:
          - {git: "https://github.com/pytorch/vision.git", commit: 59a3e1f9f78cfe44cb989877cc6f4ea77c8a75ca}

  - version: 0.21.0
    needs:
      python: {range: ">=3.7", because: it follows PyTorch}
    depends:
      pytorch: {range: "2.6", because: each release is made for one PyTorch}
    origins:
      - name: debian
        pieces:
          - debian: main/p/pytorch-vision/pytorch-vision_0.21.0.orig.tar.gz
            sha256: 0a4a967bbb7f9810f792cd0289a07fb98c8fb5d1303fae8b63e3a6b05d720058
            take: {"*": .}
    evidence:
      - {level: built, origin: debian, cuda: "11.8", sm: [30]}
      - {level: built, origin: debian, cuda: "11.8", sm: [35]}

  - version: 0.14.1
    needs:
      python: {range: ">=3.7", because: it follows PyTorch}
    depends:
      pytorch: {range: "1.13", because: each release is made for one PyTorch}
    origins:
      - name: debian
        pieces:
          - debian: main/p/pytorch-vision/pytorch-vision_0.14.1.orig.tar.gz
            sha256: ced67e1cf1f97e168cdf271851a4d0b6d382ab7936e7bcbb39aaa87239c324b6
            take: {"*": .}

  - version: 0.11.3
    needs:
      python: {range: ">=3.7", because: it follows PyTorch}
    depends:
      pytorch: {range: "1.10", because: each release is made for one PyTorch}
    origins:
      - name: git
        untried: true
        pieces:
          - {git: "https://github.com/pytorch/vision.git", commit: 05eae32f9663bbecad10a8d367ccbec50130e2f5}

  - version: 0.10.1
    needs:
      python: {range: ">=3.7", because: it follows PyTorch}
    depends:
      pytorch: {range: "1.9", because: each release is made for one PyTorch}
    origins:
      - name: git
        untried: true
        pieces:
          - {git: "https://github.com/pytorch/vision.git", commit: ca1a6207fb17bb3e1f8411cc9d973c690a6f230a}

tools:
  # PyTorch 1's extension builder imports pkg_resources.packaging, which setuptools 70 dropped.
  - {when: {version: "<0.15"}, conda: [ninja=1.12, setuptools=59.5, wheel, numpy=1.21]}
  - {when: {version: ">=0.15 <0.29"}, conda: [ninja=1.12, setuptools=75.8, wheel=0.45, "numpy<2.2"]}
  - {when: {version: ">=0.29"}, conda: [ninja=1.12, "setuptools>=77,<82", numpy=2]}

libraries:
  - pieces:
      - conda: linux-64/libpng-1.6.43-h2797004_0.conda
        sha256: 502f6ff148ac2777cc55ae4ade01a8fc3543b4ffab25c4e0eaa15f94e90dd997
      - conda: linux-64/libjpeg-turbo-3.0.0-hd590300_1.conda
        sha256: b954e09b7e49c2f2433d6f3bb73868eda5e378278b0f8c1dd10a7ef090e14f2f
      - conda: linux-64/libwebp-base-1.4.0-hd590300_0.conda
        sha256: 49bc5f6b1e11cb2babf2a2a731d1a680a5e08a858280876a779dbda06c78c35f

arch: {each: "${major}.${minor}", join: ";"}

env:
  - set:
      # PyTorch may bring a setuptools of its own, which must not hide the pinned one.
      PYTHONPATH: ${tools}/lib/python${python_version}/site-packages:${depends}
      TORCH_CUDA_ARCH_LIST: ${arch}
      BUILD_VERSION: ${version}+${local_version}
      CXXFLAGS: -D__STDC_FORMAT_MACROS
      PATH: ${bin}:${tools}/bin:${gcc}/bin:${cuda}/bin:${libraries}/bin:/usr/bin:/bin
      MAX_JOBS: ${jobs}
      TORCHVISION_INCLUDE: ${libraries}/include
      TORCHVISION_LIBRARY: ${libraries}/lib
  - when: {version: ">=0.22"}
    because: the string ABI of the PyTorch that it goes with
    set: {CPPFLAGS: -D_GLIBCXX_USE_CXX11_ABI=1, NVCC_PREPEND_FLAGS: -D_GLIBCXX_USE_CXX11_ABI=1}
  - because: with no GPU in the machine it would build for the CPU alone
    set: {FORCE_CUDA: "1"}
  - without: video decoding and nvJPEG
    because: they need FFmpeg or newer GPUs; PyAV reads video, and the CPU decodes JPEG
    set: {TORCHVISION_USE_FFMPEG: "0", TORCHVISION_USE_VIDEO_CODEC: "0", TORCHVISION_USE_NVJPEG: "0"}

steps:
  # These versions take whatever they find of either.
  - name: leave out nvJPEG and FFmpeg
    when: {version: "<0.15"}
    run: [sed, -i, -e, "s/nvjpeg[.]h/left-out.h/", -e, "s/find_executable(.ffmpeg.)/find_executable('left-out')/", setup.py]
  - name: wheel
    run: [python, setup.py, bdist_wheel, --dist-dir, "${out}"]

resources: {memory_per_job_gib: 3, disk_gib: 6, cpu_minutes: 15}

artifact: {kind: wheel, fatbins: 6}

check_packages:
  - {pip: [numpy, pillow], when: {version: ">=0.15"}}
  - {pip: ["numpy<2", pillow], when: {version: "<0.15"}}

checks:
  - {name: was compiled with CUDA, run: [python, "${recipe}/checks.py", cuda]}
  - {name: runs its operators on the CPU, run: [python, "${recipe}/checks.py", operators, cpu]}
  - {name: reads PNG and JPEG, run: [python, "${recipe}/checks.py", images]}
  - {name: runs its operators on the GPU, gpu: true, run: [python, "${recipe}/checks.py", operators, cuda]}

limits:
  - {text: "decode_jpeg and encode_jpeg on the GPU, and the built-in video readers"}
