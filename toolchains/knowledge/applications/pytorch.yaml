schema: 1
name: PyTorch
recipe: pytorch
package: torch
aliases: [pytorch]
binaries: [torch/lib]
suggested: true
retargets: true

signs: '(?i)(?:py)?torch'
called: '(?:py|lib)?torch'
hints: 'RuntimeError: (?:CUDA error|cuda runtime error|cuDNN error)|CUDA initialization: '
# Not the frames that only pass a call on to an extension.
traces: '(?i)(?:packages|pytorch)[/\\]+(?:torch|aten)[/\\]+(?!_ops|_library|_dynamo|autograd|amp|utils|nn.+?modules.{1,2}module\.py)'

clues:
  version: ['(?i)PyTorch version: ?(\d+\.\d+\.\d+)']
  cuda:
    - 'CUDA used to build PyTorch: ?(\d+\.\d)'
    - 'torch\.version\.cuda\W{1,6}(\d+\.\d)'
    - '(?i)(?<![\w-])(?:py)?torch[ =-]+[\d.]+[ =-]+py[\d.]+_cuda(\d+\.\d)'
  unofficial:
    - '(?i)torch(?: version: ?|==|[ -])[\d.]+\.post\d'
  archs:
    - '(?i)torch(?: version: ?|==|[ -])[\d.]+\+cu\d+((?:\.sm\d+)+)'
    - 'supports CUDA capabilities ((?:(?:sm|compute)_\d+[af]? ?)+)'
    - '(?i)arch.?list\W{0,6}\[([^\]]+)\]'
    - 'following list shows the CCs .{0,120}?: ((?:- \d+\.\d (?:which supports|and|except|hardware|CC|[<>=\d.,{} ])+)+)'
  oldest:
    - '(?i)minimum cuda capability (?:that we support|supported by this library) is (\d+)\.(\d)'
    - 'Minimum and Maximum cuda capability .{0,60}?\((\d+)\.(\d)\)'
  newest:
    - 'Minimum and Maximum cuda capability .{0,60}? - \((\d+)\.(\d)\)'

needs:
  - {version: "<1.0", sm: 30, cuda: "9.2"}
  - {version: "<=1.3.0", sm: 35, cuda: "10.1"}
  - {version: "<1.7", sm: 37, cuda: "10.2"}
  - {version: "<2.0", sm: 37, cuda: "11.7"}
  - {version: "<2.7", sm: 37, cuda: "12.6"}
  - {version: ">=2.15", sm: 75}
  - {version: ">=2.8", sm: 50}
  - {sm: 37}

symptoms:
  - code: no_kernel_image
    patterns:
      - 'is not compatible with the current PyTorch|PyTorch no longer supports this GPU'
      - 'Minimum and Maximum cuda capability|following list shows the CCs'
    message: PyTorch has no code for the GPU

  - code: gpu_too_new
    cause: build
    patterns: ['requires CUDA_VERSION >= ?\d']
    message: the installed build is from a CUDA that came before this GPU

  - code: cpu_only_build
    cause: build
    patterns:
      - 'Torch not compiled with CUDA enabled|CUDA used to build PyTorch: ?(?:None|Could not collect)'
      - '(?i)(?<![\w-])(?:py)?torch(?: version:? ?|==|[ -]|\.__version__\)? )''?[\d.]+\+cpu'
    message: the installed build is for the CPU alone, so it can use no GPU

  - code: library_dropped_gpu
    needs: "70"
    patterns: ['too old to be supported by the triton GPU compiler|GPUTooOldForTriton']
    message: torch.compile uses Triton, which needs sm_70 or newer
    fixes:
      - {kind: setting, message: run without compiling, env: {TORCHDYNAMO_DISABLE: "1"}}

  - code: unsupported_feature
    needs: "80"
    patterns: ['No available kernel\. Aborting execution|Expected is_sm80']
    message: the program insists on a fused attention kernel that needs sm_80 or newer
    fixes:
      - kind: setting
        message: remove any sdpa_kernel or sdp_kernel block that forces it, and allow the plain kernel
        command: torch.backends.cuda.enable_flash_sdp(False); torch.backends.cuda.enable_math_sdp(True)

  - code: unsupported_feature
    patterns: ['operation not supported when calling .?cusparse']
    message: the installed cuSPARSE refuses this operation on sparse tensors
    fixes:
      - {kind: setting, message: make the tensor dense, command: x = x.to_dense()}

  - code: unsupported_feature
    patterns: ['(?:CUSOLVER_STATUS_NOT_SUPPORTED|Unknown cusolver error number), when calling .?(cusolver\w+)']
    message: the installed cuSOLVER refuses ${1}
    fixes: &on_the_cpu
      - {kind: setting, message: do that step on the CPU, command: x = x.cpu()}

  - code: unsupported_feature
    patterns: ['requires compiling PyTorch with (MAGMA)', 'torchvision not compiled with (nvJPEG)']
    message: the installed build was made without ${1}, which this operation needs on the GPU
    fixes: *on_the_cpu

  - code: unsupported_feature
    patterns: ['requires compiling PyTorch with MKL|use PyTorch built (?:with )?MKL support']
    message: the installed build was made without MKL, which this operation on sparse tensors needs on the CPU
    fixes:
      - {kind: setting, message: make the tensors dense, command: x = x.to_dense()}

  - code: unsupported_feature
    patterns: ['find engine for operation quantized::\w+ NoQEngine']
    message: the installed build has no engine for quantized models
    fixes:
      - {kind: setting, message: leave the model unquantized, command: model = model.float()}

  - code: unsupported_dtype
    needs: "53"
    patterns: ['cuFFT doesn.t support signals of half type']
    message: the program makes a Fourier transform in float16, which needs sm_53 or newer
    fixes:
      - {kind: setting, message: transform in float32, command: x = x.float()}

  # oldgpu's cuBLAS layer serves GemmEx and not cuBLASLt, so a build is no cure.
  - code: library_dropped_gpu
    needs: "80"
    last_resort: true
    patterns: ['CUBLAS_STATUS_(?:NOT_SUPPORTED|ARCH_MISMATCH) when calling .?cublasLt']
    message: cuBLASLt does not offer this product, such as one of int8 matrices, on this GPU
    fixes:
      - {kind: setting, message: "load the model and its inputs as float32, with no quantization", command: model = model.float()}
      - {kind: setting, message: keep Linear from using cuBLASLt, env: {DISABLE_ADDMM_CUDA_LT: "1"}}

  - code: unsupported_feature
    last_resort: true
    patterns: ['(?:RuntimeError|AcceleratorError): CUDA error: operation not supported(?! when calling)']
    message: the program asks for memory in a way that this GPU or its driver does not offer
    fixes:
      - kind: setting
        message: use the plain allocator, and turn off any cudaMallocAsync option of the program
        env: {PYTORCH_CUDA_ALLOC_CONF: "backend:native"}

  - code: unsupported_dtype
    last_resort: true
    patterns: ['A tensor with (?:all )?NaNs was produced']
    message: the model overflows in float16
    fixes:
      - {kind: setting, message: run it in float32, command: --no-half}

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
    patterns: ['It appears that PyTorch has loaded the `torch/_C` folder']
    message: Python imports the source folder that it was started in, not the installed package
    fixes:
      - {kind: setting, message: start Python from another folder, command: cd ~}

remedies:
  unsupported_dtype:
    - kind: setting
      message: load the model and its inputs as float32, and turn off any bf16, fp16 or autocast option
      command: model = model.float()
    - kind: setting
      when: {sm: ">=70"}
      message: or use float16, which this GPU computes quickly
      command: model = model.half()
  cudnn:
    - kind: setting
      message: do without cuDNN, at some cost in speed, by putting this at the top of the program
      command: torch.backends.cudnn.enabled = False
  cublas:
    - kind: setting
      message: load the model and its inputs as float32, with no quantization
      command: model = model.float()
  # Its wheels bring their own CUDA, so the system's is beside the point.
  toolkit: []
  extension:
    - kind: build
      message: compile that package for this GPU, and leave PyTorch as it is
      env: {TORCH_CUDA_ARCH_LIST: "${ccs}"}
      command: pip install --force-reinstall --no-deps --no-build-isolation --no-cache-dir PACKAGE_FOLDER
  own_target:
    - {kind: setting, message: build for this GPU alone, env: {TORCH_CUDA_ARCH_LIST: "${ccs}"}}

windows_variables: [TORCH_CUDA_ARCH_LIST, USE_CUDA, USE_CUDNN, USE_FLASH_ATTENTION, USE_MEM_EFF_ATTENTION, USE_KINETO]

# For each of its releases, the release of each companion.
companions:
  torchvision: {"1.7": "0.8", "1.8": "0.9", "1.9": "0.10", "1.10": "0.11", "1.11": "0.12", "1.12": "0.13",
                "1.13": "0.14", "2.0": "0.15", "2.1": "0.16", "2.2": "0.17", "2.3": "0.18", "2.4": "0.19",
                "2.5": "0.20", "2.6": "0.21", "2.7": "0.22", "2.8": "0.23", "2.9": "0.24"}
  torchaudio: {"1.10": "0.10", "1.11": "0.11", "1.12": "0.12", "1.13": "0.13", "2.0": "2.0", "2.1": "2.1",
               "2.2": "2.2", "2.3": "2.3", "2.4": "2.4", "2.5": "2.5", "2.6": "2.6", "2.7": "2.7"}
