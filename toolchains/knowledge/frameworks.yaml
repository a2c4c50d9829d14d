schema: 1

# What doctor knows of frameworks as others ship them. A paste is about the first whose `signs` it shows.
frameworks:
  - name: Kaldi
    recipe: kaldi
    signs: '(?i)\bkaldi\b|\bcu-(?:device|vector|matrix|array\w*)\.cc|\bnnet3?-\w'

  - name: llama.cpp
    recipe: llama-cpp-python
    signs: '(?i)\bggml|\bllama[._-]cpp\b'
    package: llama_cpp_python
    binaries: [llama_cpp/lib]
    windows_variables: [CMAKE_ARGS]

  - name: FAISS
    recipe: faiss
    signs: 'Faiss assertion|faiss::|(?i:\bimport faiss)'
    package: faiss
    binaries: [faiss]

  - name: TensorFlow
    signs: 'tensorflow[/\\](?:core|stream_executor|python)|gpu_device\.cc|TensorFlow (?:was|library|binary)'

  - name: PyTorch
    recipe: pytorch
    signs: '(?i:torch)|RuntimeError: (?:CUDA error|cuda runtime error|cuDNN error)|Found GPU(?:\d|%d)|CUDA initialization: '
    package: torch
    aliases: [pytorch]
    binaries: [torch/lib]
    without_cudnn: torch.backends.cudnn.enabled = False
    windows_variables: [TORCH_CUDA_ARCH_LIST, USE_CUDA, USE_CUDNN, USE_FLASH_ATTENTION, USE_MEM_EFF_ATTENTION, USE_KINETO]

    # For each of its releases, the release of each companion.
    companions:
      torchvision: {"1.7": "0.8", "1.8": "0.9", "1.9": "0.10", "1.10": "0.11", "1.11": "0.12", "1.12": "0.13",
                    "1.13": "0.14", "2.0": "0.15", "2.1": "0.16", "2.2": "0.17", "2.3": "0.18", "2.4": "0.19",
                    "2.5": "0.20", "2.6": "0.21", "2.7": "0.22", "2.8": "0.23", "2.9": "0.24"}
      torchaudio: {"1.10": "0.10", "1.11": "0.11", "1.12": "0.12", "1.13": "0.13", "2.0": "2.0", "2.1": "2.1",
                   "2.2": "2.2", "2.3": "2.3", "2.4": "2.4", "2.5": "2.5", "2.6": "2.6", "2.7": "2.7"}

    # The architectures in the official wheels; the first row that fits counts.
    official:
      - {version: "<=1.3.0", cuda: "<=10.1", sm: [35, 50, 60, 70, 75]}
      - {version: "<=1.12", cuda: "<=10.2", sm: [37, 50, 60, 70, 75]}
      - {version: "<=2.0", cuda: ">=11.0 <=11.7", sm: [37, 50, 60, 70, 75, 80]}
      - {version: "<=2.3", cuda: "11.8", sm: [37, 50, 60, 70, 75, 80, 90]}
      - {version: "<=2.7", cuda: "11.8", sm: [37, 50, 60, 70, 75, 80, 90], cudnn: "9.1"}
      - {version: "<=2.14", cuda: ">=12.1 <=12.6", sm: [50, 60, 70, 75, 80, 90]}
      - {version: ">=2.8 <=2.10", cuda: ">=12.8 <=12.9", sm: [70, 75, 80, 90, 100, 120]}
      - {version: ">=2.7", cuda: ">=12.8", sm: [75, 80, 90, 100, 120]}

    # What to install instead; the first that suits the GPUs, system, driver and Python is offered.
    prebuilt:
      - name: PyTorch 2.14 for CUDA 12.6
        cuda: "12.6"
        sm: [50, 60, 70, 75, 80, 90]
        python: ">=3.10"
        glibc: "2.28"
        command: pip install --force-reinstall "torch==2.14.*" torchvision --index-url https://download.pytorch.org/whl/cu126
      - name: PyTorch 2.11 for CUDA 12.8
        cuda: "12.8"
        sm: [75, 80, 90, 100, 120]
        python: ">=3.10 <=3.14"
        glibc: "2.28"
        command: pip install --force-reinstall "torch==2.11.*" torchvision --index-url https://download.pytorch.org/whl/cu128
      - name: PyTorch 2.7.1 for CUDA 11.8
        cuda: "11.8"
        sm: [50, 60, 70, 75, 80, 90]
        python: ">=3.9 <=3.13"
        glibc: "2.28"
        command: pip install --force-reinstall torch==2.7.1 torchvision==0.22.1 --index-url https://download.pytorch.org/whl/cu118
      - name: PyTorch 2.3.1 for CUDA 11.8
        cuda: "11.8"
        sm: [37, 50, 60, 70, 75, 80, 90]
        python: ">=3.8 <=3.12"
        command: pip install --force-reinstall torch==2.3.1 torchvision==0.18.1 --index-url https://download.pytorch.org/whl/cu118
      - name: PyTorch 1.12.1 for CUDA 10.2
        cuda: "10.2"
        sm: [37, 50, 60, 70, 75]
        python: ">=3.7 <=3.10"
        linux_only: true
        command: pip install --force-reinstall torch==1.12.1 torchvision==0.13.1 "numpy<2"
      - name: conda-forge's PyTorch 2.5.1 for CUDA 11.8
        cuda: "11.8"
        sm: [35, 50, 60, 70, 75, 80]
        linux_only: true
        glibc: "2.28"
        warning: its cuDNN has no Kepler code, so set torch.backends.cudnn.enabled = False, which slows convolutions
        command: CONDA_OVERRIDE_CUDA=11.8 conda create -n kepler -c conda-forge "pytorch=2.5.1=cuda118*"

  - {name: torchvision, recipe: torchvision, package: torchvision, binaries: [torchvision]}
  - {name: torchaudio, recipe: torchaudio, package: torchaudio, binaries: [torchaudio/lib]}
