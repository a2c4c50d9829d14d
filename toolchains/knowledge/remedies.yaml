schema: 1

# What to do about a finding or a layer, for a program whose own file does not say.
remedies:
  compile:
    - kind: build
      message: >-
        compile ${program} for ${sm_names} alone, with ${toolkits}: put this in place of every other
        architecture in its build files (with CMake, -DCMAKE_CUDA_ARCHITECTURES="${archs}")
      command: -gencode arch=compute_${sm},code=sm_${sm}

  any_target:
    - kind: setting
      message: >-
        take that architecture out of the project's list: look for it in CMAKE_CUDA_ARCHITECTURES, or
        in the -gencode and -arch flags of its build files. If it is your own GPU's, you need a
        toolkit that has it

  other_nvcc:
    - kind: setting
      message: see which nvcc comes first on PATH, and put the right toolkit's bin folder before it
      command: nvcc --version

  find_culprit:
    - kind: setting
      when: {os: linux}
      message: find the package that lacks it, and remove or rebuild that one
      command: oldgpu verify "$VIRTUAL_ENV$CONDA_PREFIX" --sm ${sm}
    - kind: setting
      when: {os: windows}
      message: find the package that lacks it, and remove or rebuild that one
      command: oldgpu verify "$env:VIRTUAL_ENV$env:CONDA_PREFIX" --sm ${sm}

  unsupported_dtype:
    - {kind: setting, when: {sm: ">=70"}, message: set the program's precision or dtype option to float16 or float32}
    - {kind: setting, when: {sm: "<70"}, message: set the program's precision or dtype option to float32}
    - {kind: setting, when: {sm: unknown}, message: set the program's precision or dtype option to float32}

  unsupported_feature:
    - kind: setting
      message: turn off the build option that brings in that kernel, or take a release of ${program} from before it

  cudnn:
    - kind: prebuilt
      when: {sm: ">=50"}
      message: install cuDNN 9.10, the last with code for sm_${sm}, and see that no newer one comes first on the library path
      command: pip install "nvidia-cudnn-cu12==9.10.2.21"
    - kind: prebuilt
      when: {sm: ">=35 <50"}
      message: install cuDNN 8.7, the last with code for sm_${sm}; it serves programs built for CUDA 11 and cuDNN 8
      command: pip install "nvidia-cudnn-cu11==8.7.0.84"
    - kind: prebuilt
      when: {sm: "<35"}
      message: install a cuDNN for CUDA ${last_cuda}, such as 7.6.5; those for CUDA 11 have no code for sm_${sm}

  cublas:
    - kind: setting
      when: {sm: ">=50"}
      message: compute in float32, with no half-precision or 8-bit option, and with a cuBLAS from ${toolkits}
    - kind: build
      when: {sm: "<50"}
      message: build ${program} so that it calls cublasSgemm and its batched forms, which work on this GPU, in place of cublasGemmEx

  jit:
    - kind: setting
      message: install ${toolkits}, or a build of ${program} that brings it, and see that no other comes first on PATH or the library path

  toolkit:
    - kind: setting
      message: install ${toolkits}, put it first on PATH, and build or install ${program} for it

  missing_library:
    - kind: setting
      message: install the CUDA or cuDNN release that the file's number names, and put its folder on the library path; this GPU takes ${toolkits}
    - kind: setting
      when: {sm: unknown}
      message: install the CUDA or cuDNN release that the file's number names, and put its folder on the library path
