# ggml's options. CMake reads this before the project, whoever starts it.

foreach(option CUDA CUDA_NO_VMM CUDA_GRAPHS LLAMAFILE SSE42)
  set(GGML_${option} ON CACHE BOOL "")
endforeach()
foreach(option NATIVE CCACHE CUDA_NCCL)
  set(GGML_${option} OFF CACHE BOOL "")
endforeach()
foreach(option AVX AVX2 BMI2 FMA F16C)
  set(GGML_${option} $ENV{OLDGPU_GGML_AVX2} CACHE BOOL "")
endforeach()
set(GGML_CUDA_FA $ENV{OLDGPU_GGML_FLASH} CACHE BOOL "")
set(GGML_CUDA_FORCE_CUBLAS $ENV{OLDGPU_GGML_NO_MMQ} CACHE BOOL "")
set(GGML_CUDA_NO_MMA $ENV{OLDGPU_GGML_NO_MMA} CACHE BOOL "") # From no-unused-kernels.patch.

# From CUDA 12.8 on, ggml's own choice is one that drivers before 550 cannot read.
set(GGML_CUDA_COMPRESSION_MODE speed CACHE STRING "")
