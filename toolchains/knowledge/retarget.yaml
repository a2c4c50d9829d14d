schema: 1

# The host asks which architecture a kernel was compiled for, and picks launch sizes by the answer.
# A new label changes the answer but not the kernel, so such code is refused, not sorted wrongly.
tuned_on_host:
  # Every file that includes CUB has its EmptyKernel, which takes no sizes.
  - {library: Thrust, kernels: '^(?!.*EmptyKernel).*6thrust.*(?:8cuda_cub|6system4cuda)', differs_from: 35}
  - {library: CUB, kernels: '^(?!.*EmptyKernel).*(?:3cub|4cub_)\d', differs_from: 35}
  # The one algorithm with sizes of its own for sm_37, as of CUB 1.17.
  - {library: CUB, kernels: 'Device(?:Spmv|SegmentFixup)', differs_from: 37}
  - {library: moderngpu, kernels: '4mgpu', differs_from: 35}
  - {library: moderngpu, kernels: '4mgpu', differs_from: 37}

# An edit adds `text` to the end of a file, or puts it in the place of `replace`. It is skipped where
# the wheel has no such file or text. ${code} is what the wheel now holds, as in "sm_35 compute_50".
packages:
  - name: torch
    recipe: pytorch
    without_cudnn: >-
      the wheel sets torch.backends.cudnn.enabled = False, so convolutions use PyTorch's own,
      slower kernels
    edits:
      - {file: torch/version.py, when: renamed, text: '__version__ = "${version}"'}
      - file: torch/cuda/__init__.py
        when: rewritten
        text: |
          # Added by oldgpu retarget: get_arch_list() and the "too old" warning go by this.
          torch._C._cuda_getArchFlags = lambda: "${code}"
      # Before 1.9 the warning did not go by that list.
      - {file: torch/cuda/__init__.py, when: rewritten, replace: "capability == (3, 0) or major < 3", text: "major < 3"}
      - file: torch/__config__.py
        when: rewritten
        text: |
          # Added by oldgpu retarget.
          def show(_as_compiled=show):
              import re

              flags = "NVCC architecture flags: retargeted to ${code}"
              return re.sub("NVCC architecture flags:.*", flags, _as_compiled())
      - file: torch/__init__.py
        when: without_cudnn
        text: |
          # Added by oldgpu retarget: this wheel's cuDNN has no code for the GPU.
          _C._set_cudnn_enabled(False)
  - name: torchvision
    recipe: torchvision
    edits: [{file: torchvision/version.py, when: renamed, text: '__version__ = "${version}"'}]
  - name: torchaudio
    recipe: torchaudio
    edits: [{file: torchaudio/version.py, when: renamed, text: '__version__ = "${version}"'}]
