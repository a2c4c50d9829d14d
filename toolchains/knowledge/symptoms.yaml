schema: 1

# Patterns are PCRE2. Before they see a paste, its quoting and log prefixes are removed and each
# run of white space becomes one space, so none of them may count on line ends.

# What a paste can say about a machine. The groups of the first match, joined by dots, are the value.
clues:
  driver:
    - '(?i)(?:Driver|KMD) Version ?: ?(\d{3}\.\d{2,3}(?:\.\d\d)?)'
    - 'NVRM version: NVIDIA UNIX (?:Open Kernel Module for x86_64|x86_64 Kernel Module) (\d{3}\.[\d.]*\d)'
    - 'NVIDIA-SMI (\d{3}\.\d{2,3}(?:\.\d\d)?)'
    - '(?i)(?:kernel|libcuda) reported version is: (\d{3}\.[\d.]*\d)'
    - '(?i)\bnvidia-[a-z-]*(?:\d{3}(?:xx)?)?[a-z-]*(?::amd64)? (?:\d:)?(\d{3}\.\d{2,3}(?:\.\d\d)?)'
    - '(?i)\bdriver(?:[ _]version)?(?: is|:|=)? ?v?(\d{3}\.\d{2,3}(?:\.\d\d)?)\b'
    - '(?i)driver_version\b.{0,200}?(?<![\d.])([3-6]\d\d\.\d{2,3}(?:\.\d\d)?)(?![\d.]| W)'
    - '(?i)\b(?:GeForce|Tesla|Quadro|NVIDIA) [\w -]{2,30}, (?:[\d.]{3,4}, )?([3-6]\d\d\.\d{2,3}(?:\.\d\d)?)(?![\d.]| W)'
    - 'NVRM: .{0,200}? The (\d{3}\.[\d.]*\d) NVIDIA driver will ignore'
    - '(?i)\b(?:nvidia-)?driver[ -]([3-6]\d\d)\b'
  # Each match is one GPU's.
  capability:
    - '(?i)(?:of|with|has|,) (?:cuda |compute )+capability:? (?:\(CC\) )?(?:sm_)?(\d{1,2})\.?(\d)\b(?! or| and (?:up|higher))'
    - '(?i)CUDA Capability Major/Minor version number: ?(\d+)\.(\d)'
    - '(?i)\bcompute ?_?cap(?:ability)? ?[:=] ?"?(\d{1,2})\.(\d)\b'
    - '\bmajor[:=] ?(\d{1,2}),? minor[:=] ?(\d)\b'
    - 'get_device_capability\(\w*\)\)? \((\d{1,2}), (\d)\)'
    - 'free/total: ?[\d.]+ version (\d{1,2})\.(\d)'
    - '(?i)\b(?:GeForce|Tesla|Quadro|NVIDIA) [\w -]{2,30}, (?:\d{3}\.[\d.]+, )?(\d{1,2})\.(\d)(?![\d.])'
  windows:
    - '(?i)\bwindows\b(?! Subsystem)|\b[a-z]:\\{1,2}\w|\bWDDM\b|\bTCC\b|win_amd64|VEN_10DE|MSC v\.'
  wsl:
    - '(?i)\bWSL ?2?\b|Windows Subsystem'
  python:
    - '(?i)\bPython(?: version:)? (3\.\d{1,2})'
    - '(?i)[/\\]python(3)\.?(\d{1,2})[/\\]'
  glibc:
    - '(?i)Libc version: glibc-(2\.\d+)'
  toolkit:
    - 'Cuda compilation tools, release (\d+\.\d)'
  # Of the framework that is installed:
  version:
    - '(?i)PyTorch version: ?(\d+\.\d+\.\d+)'
    - '(?i)(?<![\w-])(?:py)?torch(?:==|[ -]|\.__version__\)? ''?)(\d+\.\d+\.\d+)'
  cuda:
    - 'CUDA used to build PyTorch: ?(\d+\.\d)'
    - '(?i)(?<![\w-])(?:py)?torch(?: version: ?|==|[ -]|\.__version__\)? ''?)[\d.]+\+cu(\d+)(\d)\b'
  # Built from source, so the table of official wheels says nothing about it.
  unofficial:
    - '(?i)torch(?: version: ?|==|[ -])[\d.]+(?:a0|\+git|\.post\d)'
  archs:
    - '(?i)torch(?: version: ?|==|[ -])[\d.]+\+cu\d+((?:\.sm\d+)+)'
    - 'supports CUDA capabilities ((?:(?:sm|compute)_\d+[af]? ?)+)'
    - 'get_arch_list\(\)\)? \[([^\]]+)\]'
    - 'following list shows the CCs .{0,120}?: ((?:- \d+\.\d (?:which supports|and|except|hardware|CC|[<>=\d.,{} ])+)+)'
  oldest:
    - '(?i)minimum (?:required )?cuda capability (?:that we support |supported by this library )?is (\d+)\.(\d)'
    - 'Minimum and Maximum cuda capability .{0,60}?\((\d+)\.(\d)\)'
  newest:
    - 'Minimum and Maximum cuda capability .{0,60}? - \((\d+)\.(\d)\)'
  cudnn:
    - '(?i)\bnvidia-cudnn-cu\d+(?:==| )(\d+\.\d+)'

# `cause` says what doctor does beyond the listed fixes:
#   gpu      works out from the GPU and the installed build which way they mismatch
#   build    also offers another build of the framework for the GPU
#   driver   also offers the right driver for the GPU
#   log      nothing more: it is a build log, and needs no GPU
# ${1} is the pattern's first group.
symptoms:
  - code: no_kernel_image
    cause: gpu
    patterns:
      - '(?i)no kernel image is available|NoKernelImageForDevice|CUDA_ERROR_NO_BINARY_FOR_GPU'
      - '(?i)invalid device function|device kernel image is invalid|cudaError_t (?:48|209)\b'
      - 'is not compatible with the current PyTorch|no longer supports this GPU'
      - 'Minimum and Maximum cuda capability|following list shows the CCs'

      - '(?i)Ignoring (?:visible )?gpu device|was not built with CUDA kernel binaries compatible'
      - 'has no device code compatible with CUDA arch|not compiled with any CUDA arch'
    message: the program has no code for the GPU

  - code: gpu_too_new
    cause: build
    patterns:
      - 'requires CUDA_VERSION >= ?\d'
    message: the installed build is from a CUDA that came before this GPU

  - code: cpu_only_build
    cause: build
    patterns:
      - 'not compiled with CUDA enabled|CUDA used to build PyTorch: ?(?:None|Could not collect)'
      - '(?i)(?<![\w-])(?:py)?torch(?: version: ?|==|[ -]|\.__version__\)? ''?)[\d.]+\+cpu'
      - '(?i)compiled without (?:support for )?(?:GPU offload|CUDA)|not compiled with GPU offload'
      - '(?i)CUDA (?:has not been|was not) compiled in|CUDA support was not compiled'
    message: the installed build is for the CPU alone, so it can use no GPU

  - code: unsupported_dtype
    cause: gpu
    patterns:
      - 'CUBLAS_STATUS_(?:NOT_SUPPORTED|ARCH_MISMATCH).{0,400}?CUDA_R_16BF'
      - '(?i)bfloat16.{0,80}?(?:is only supported on|not supported|requires? (?:sm_80|Ampere))'
      - '(?i)does(?: not|n.t) support (?:bfloat16|bf16)|Feature ''\.bf16'' requires'
    message: the program computes in bfloat16, which needs sm_80 (Ampere) or newer
    fixes:
      - kind: setting
        message: load the model and its inputs as float32, and turn off any bf16 option
        command: model = model.float()

  - code: unsupported_dtype
    cause: gpu
    patterns:
      - 'CUBLAS_STATUS_(?:NOT_SUPPORTED|ARCH_MISMATCH).{0,400}?CUDA_R_16F'
      - '(?i)do(?:es)? not support efficient float16'
    message: the program computes in float16, which this GPU's cuBLAS cannot
    fixes:
      - kind: setting
        message: load the model and its inputs as float32, and turn off any half-precision option
        command: model = model.float()

  - code: library_dropped_gpu
    cause: build
    patterns:
      - 'CUDNN_STATUS_(?:NOT_SUPPORTED_)?ARCH_MISMATCH|cuDNN version \d+ is not compatible with devices'
    message: the installed cuDNN has dropped this GPU

  - code: library_dropped_gpu
    cause: gpu
    patterns:
      - 'too old to be supported by the triton GPU compiler'
    message: torch.compile uses Triton, which needs sm_70 or newer
    fixes:
      - {kind: setting, message: run without compiling, command: export TORCHDYNAMO_DISABLE=1}

  - code: ptx_too_new
    cause: build
    patterns:
      - '(?i)PTX was compiled with an unsupported toolchain|UNSUPPORTED_PTX_VERSION|UnsupportedPtxVersion'
      - 'Unsupported \.version \d+\.\d; current version is'
    message: the program has only PTX for this GPU, from a newer CUDA than the driver can compile

  - code: driver_too_old
    cause: build
    patterns:
      - '(?i)driver version is insufficient|InsufficientDriver|driver on your system is too old'
      - 'unsatisfied condition: cuda>='
    message: the driver is older than the program's CUDA version needs

  - code: driver_too_new
    cause: driver
    patterns:
      - 'supported through the NVIDIA \d+\.xx Legacy drivers'
      - 'NVRM: .{0,200}?is not supported by (?:the NVIDIA \d|open nvidia\.ko)'
    message: the installed driver has dropped this GPU

  - code: no_driver
    cause: driver
    patterns:
      - 'NVIDIA-SMI has failed|Found no NVIDIA driver|Driver/library version mismatch|No devices were found'
      - 'Kernel driver in use: nouveau'
    message: no working NVIDIA driver runs the GPU

  - code: companion_mismatch
    cause: build
    patterns:
      - 'operator (torchvision)::\w+ does not exist|No such operator (torchvision)::'
      - 'PyTorch and ([Tt]orch\w+) were compiled with different CUDA'
      - 'Could not run ''(torchvision)::\w+'' with arguments from the ''CUDA'' backend'
      - '(torchvision|torchaudio)[\w/.-]*\.so: undefined symbol'
      - 'Couldn''t load custom C\+\+ ops.{0,80}?(torchvision)'
    message: ${1} was built for another PyTorch than the one installed

  - code: shadowed_install
    cause: gpu
    patterns:
      - 'It appears that PyTorch has loaded the `torch/_C` folder'
    message: Python imports the source folder that it was started in, not the installed package
    fixes:
      - {kind: setting, message: start Python from another folder, command: cd ~}

  - code: glibc_too_old
    cause: build
    patterns:
      - 'version .((?:GLIBC|GLIBCXX|CXXABI)_[\d.]+). not found'
    message: the program needs ${1}, which this system is too old to have

  - code: cpu_too_old
    cause: build
    patterns:
      - '(?i)Illegal instruction|\bSIGILL\b|trap invalid opcode|0xc000001d'
      - 'compiled to use \w+ instructions, but these aren''t available'
    message: the program uses instructions, such as AVX2, that this CPU does not have

  - code: toolkit_too_new
    cause: log
    patterns:
      - '(?:Unsupported gpu architecture|Value) ''(?:compute|sm)_([2-6]\d|7[0-2])'''
      - 'Unknown CUDA arch \(([2-6]\.\d|7\.[0-2])'
    message: the CUDA toolkit has dropped architecture ${1}
    target: ${1}

  - code: toolkit_too_old
    cause: log
    patterns:
      - '(?:Unsupported gpu architecture|Value) ''(?:compute|sm)_(75|[89]\d|1\d\d)[af]?'''
      - 'Unknown CUDA arch \((7\.5|[89]\.\d|1\d\.\d)'
    message: the CUDA toolkit came before architecture ${1}
    target: ${1}

  - code: toolkit_too_old
    cause: log
    patterns:
      - '(?i)requires CUDA (\d+\.\d) (?:or|and) (?:above|newer|later|higher)'
      - 'Value ''(c\+\+\d\d)'' is not defined for option ''std'''
      - 'requires the language dialect "(CUDA\d\d)"'
    message: the source needs a newer CUDA toolkit, one with ${1}

  - code: host_compiler_too_new
    cause: log
    patterns:
      - 'gcc versions (?:later|greater) than (\d+(?:\.\d)?) are not supported'
    message: nvcc accepts GCC only up to version ${1}
    fixes:
      - kind: setting
        message: install GCC ${1}, and configure again from a clean folder with it
        command: export CC=gcc-${1} CXX=g++-${1} CUDAHOSTCXX=g++-${1}

  - code: host_compiler_too_new
    cause: log
    patterns:
      - 'std_function\.h.{0,60}?parameter packs not expanded'
    message: nvcc before 11.7 cannot read the headers of GCC 11.2 and later
    fixes:
      - kind: setting
        message: install GCC 10, and configure again from a clean folder with it
        command: export CC=gcc-10 CXX=g++-10 CUDAHOSTCXX=g++-10

  - code: host_compiler_too_new
    cause: log
    patterns:
      - 'unsupported (Microsoft Visual Studio|clang) version'
      - 'STL1002: Unexpected (compiler) version'
    message: this nvcc does not accept so new a ${1}
    fixes:
      - {kind: setting, message: configure again with a version that the error names}

  - code: glibc_too_new
    cause: log
    patterns:
      - 'exception specification is incompatible with that of previous function "(?:cospi|sinpi|rsqrt)f?"'
      - 'identifier "_Float(?:32|64|128)x?" is undefined'
    message: this system's glibc headers are too new for the CUDA toolkit; oldgpu builds against old ones

  - code: build_tool_too_new
    cause: log
    patterns:
      - 'Compatibility with CMake < 3\.5 has been removed'
    message: CMake 4 refuses this project's old minimum version
    fixes:
      - {kind: setting, message: tell CMake to accept it, command: export CMAKE_POLICY_VERSION_MINIMUM=3.5}

  - code: build_tool_too_new
    cause: log
    patterns:
      - 'No module named ''(?:distutils|pkg_resources)|module ''[\w.]*distutils'' has no attribute'
      - 'cannot import name ''\w+'' from ''(?:pkg_resources|setuptools)'''
    message: setuptools or Python has dropped something that this project's setup.py uses
    fixes:
      - {kind: setting, message: build with an older setuptools, command: "pip install 'setuptools<60'"}

  - code: out_of_memory
    cause: log
    patterns:
      - 'Killed signal terminated program|internal compiler error: Killed|died due to signal 9'
      - 'virtual memory exhausted|cc1plus: out of memory|Out of memory: Kill(?:ed)? process \d+ \((?:cc1plus|cicc|ptxas|ld)\)'
      - 'compiler is out of heap space|Killed nvcc|nvcc.{0,200}? Killed\b'
    message: the machine ran out of memory while compiling
    fixes:
      - kind: setting
        message: compile one file at a time (with oldgpu, -j 1), or add swap
        command: export MAX_JOBS=1 CMAKE_BUILD_PARALLEL_LEVEL=1
