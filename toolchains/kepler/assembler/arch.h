/* Comes before all else in each pass. nvcc believes that the pass for sm_30 is for another GPU. */
#pragma GCC system_header

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == OLDGPU_SM_30_ALIAS
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ 300
#endif
