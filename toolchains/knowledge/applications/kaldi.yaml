schema: 1
name: Kaldi
recipe: kaldi
signs: '(?i)\b(?:kaldi|vosk)'
called: kaldi
traces: '\bcu-(?:device|vector|matrix|array\w*)\.cc|\bnnet3?-\w|kaldi::'

symptoms:
  - code: toolkit_too_new
    cause: log
    patterns: ['Unsupported CUDA[ _](?:version|VERSION)\W{1,3}(?:CUDA_VERSION=)?(1\d)_(\d)']
    message: Kaldi's configure script does not know CUDA ${1}
    fixes:
      - kind: setting
        message: install a CUDA 12 toolkit beside it (12.8 or 12.9 for Blackwell), and configure a current Kaldi with that
        when: {sm: ">=50"}
        command: ./configure --use-cuda=yes --cudatk-dir=/usr/local/cuda-12.9 --cuda-arch="-gencode arch=compute_${sm},code=sm_${sm}"

remedies:
  cublas:
    - kind: build
      when: {sm: "<50"}
      message: >-
        Kaldi multiplies through cublasGemmEx only when built with CUDA 11, so configure and
        build it with CUDA 10.2
      command: ./configure --use-cuda=yes --cudatk-dir=/usr/local/cuda-10.2 --cuda-arch="-gencode arch=compute_${sm},code=sm_${sm}"
  compile:
    - kind: build
      when: {sm: ">=30"}
      message: in Kaldi's src/, configure it for this GPU with ${toolkits}, then run make clean and make
      command: ./configure --use-cuda=yes --cuda-arch="-gencode arch=compute_${sm},code=sm_${sm}"
