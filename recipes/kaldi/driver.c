// The two driver functions that Kaldi calls, found at their first use. Linked to libcuda itself, its
// programs would not start on a machine with no driver, such as a cluster's CPU nodes.
#include <cuda.h>
#include <dlfcn.h>

static void* driver_function(const char* name) {
  void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
  return driver ? dlsym(driver, name) : NULL;
}

CUresult cuDeviceGetName(char* name, int length, CUdevice device) {
  __typeof__(cuDeviceGetName)* real = driver_function("cuDeviceGetName");
  return real ? real(name, length, device) : CUDA_ERROR_NO_DEVICE;
}

CUresult cuMemGetInfo_v2(size_t* available, size_t* total) {
  __typeof__(cuMemGetInfo_v2)* real = driver_function("cuMemGetInfo_v2");
  return real ? real(available, total) : CUDA_ERROR_NO_DEVICE;
}
