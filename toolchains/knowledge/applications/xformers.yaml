schema: 1
name: xFormers
package: xformers
extends: PyTorch
signs: '(?i)xformers'
traces: 'packages[/\\]+xformers|memory_efficient_attention_(?:for|back)ward'

needs:
  - {sm: 50}

symptoms:
  - code: no_kernel_image
    patterns: ['FATAL: kernel .fmha_cutlass\w+. is for sm\d+-sm\d+, but was built for']
    message: xFormers has no code for the GPU
  - code: companion_mismatch
    last_resort: true
    patterns: ['xFormers (?:wasn.t build with CUDA support|can.t load C\+\+/CUDA extensions)']
    message: xFormers was built for another PyTorch than the one installed
    fixes:
      - kind: setting
        message: remove it, since PyTorch 2 has the same attention built in
        command: pip uninstall xformers
  # It lists why each of its kernels was passed over, so a reason with a cheaper fix comes first.
  - code: gpu_too_old
    cause: build
    last_resort: true
    needs: "80"
    patterns: ['No operator found for .memory_efficient.{0,2000}?\(too old\)']
    message: none of the installed xFormers' attention kernels runs on this GPU

remedies:
  no_code:
    - kind: setting
      message: turn off the program's xFormers option, or remove the package, so that PyTorch's own attention is used
      command: pip uninstall xformers
  unsupported_dtype:
    - kind: setting
      message: load the model, and set any autocast, in float16 or float32 in place of bfloat16
      command: torch_dtype=torch.float16
