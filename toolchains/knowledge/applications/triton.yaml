schema: 1
name: Triton
extends: PyTorch
signs: '(?i)\btriton\b(?![ _-]?(?:inference|server))'
traces: 'packages[/\\]+triton[/\\]|triton\.(?:runtime|compiler)\.errors'

needs:
  - {sm: 70}

symptoms:
  - code: gpu_too_old
    cause: build
    needs: "70"
    patterns: ['Cannot select: intrinsic %llvm\.nvvm\.shfl\.sync']
    message: Triton's kernels need sm_70 or newer

remedies:
  no_code:
    - kind: setting
      message: turn off torch.compile, and any option of the program that uses Triton's kernels
      env: {TORCHDYNAMO_DISABLE: "1"}
  unsupported_feature: &plain
    - kind: setting
      message: turn off torch.compile and the program's Triton kernels, or compute in float32
      env: {TORCHDYNAMO_DISABLE: "1"}
  jit: *plain
