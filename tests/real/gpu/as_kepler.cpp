// Preloaded, it describes each GPU as a GTX 680, so that a program takes its paths for Kepler.

#include <cuda_runtime.h>
#include <dlfcn.h>

extern "C" cudaError_t cudaGetDeviceProperties(cudaDeviceProp* gpu, int device) {
  const auto real =
      reinterpret_cast<decltype(&cudaGetDeviceProperties)>(dlsym(RTLD_NEXT, __func__));
  const cudaError_t status = real(gpu, device);
  gpu->major = 3;
  gpu->minor = 0;
  gpu->multiProcessorCount = 8;
  gpu->sharedMemPerBlockOptin = gpu->sharedMemPerMultiprocessor = gpu->sharedMemPerBlock;
  return status;
}
