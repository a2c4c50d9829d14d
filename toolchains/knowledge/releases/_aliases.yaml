schema: 1

# Other names for the packages in this folder.
aliases:
  cudnn: nvidia-cudnn
  cupy-cuda102: cupy
  cupy-cuda11x: cupy
  cupy-cuda12x: cupy
  cupy-cuda13x: cupy
  faster-whisper: ctranslate2
  jax-cuda12-plugin: jax
  jax-cuda13-plugin: jax
  jaxlib: jax
  nvidia-cudnn-cu11: nvidia-cudnn
  nvidia-cudnn-cu12: nvidia-cudnn
  nvidia-cudnn-cu13: nvidia-cudnn
  onnxruntime: onnxruntime-gpu
  pytorch: torch
  tensorflow-gpu: tensorflow
