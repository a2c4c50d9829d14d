schema: 1
summary: A project that holds ggml, in its folder ggml/

# Recipes that take these defaults compile ggml with the same commands, so ccache serves them all.

needs:
  cuda: {range: ">=11.4", because: it is C++17 and needs GCC 10}
  sm: {range: ">=30", because: its kernels use warp shuffles}

cuda_libraries: [cublas]

tools:
  - conda: [cmake=3.31]

env:
  - set: {CXXFLAGS: -D__STDC_FORMAT_MACROS=, OLDGPU_GGML_AVX2: "OFF", OLDGPU_GGML_FLASH: "ON"}
  - without: NCCL and virtual memory pools on the GPU
    because: old GPUs gain nothing by them, and with the pools nothing would start without a driver
    set: {CMAKE_TOOLCHAIN_FILE: "${recipe}/ggml.cmake"}
  - when: {oldest_sm: "<60"}
    without: flash attention on the GPU
    because: GPUs before Pascal gain nothing by it
    set: {OLDGPU_GGML_FLASH: "OFF"}
  # ggml takes its own quantized products from Pascal on, and those for tensor cores from Volta on.
  - set: {OLDGPU_GGML_NO_MMQ: "ON", OLDGPU_GGML_NO_MMA: "ON"}
  - {when: {sm: ">=60"}, set: {OLDGPU_GGML_NO_MMQ: "OFF"}}
  - {when: {sm: ">=70"}, set: {OLDGPU_GGML_NO_MMA: "OFF"}}

resources: {memory_per_job_gib: 2, disk_gib: 3}

artifact: {fatbins: 60}
