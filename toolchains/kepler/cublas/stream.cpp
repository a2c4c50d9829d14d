#include "stream.hpp"

#include <dlfcn.h>

// cudaMalloc and cudaFree, by way of cuBLAS's first API, so that the layer needs no CUDA runtime.
// Their header cannot be included beside cublas_v2.h.
extern "C" cublasStatus_t cublasAlloc(int count, int size, void** memory);
extern "C" cublasStatus_t cublasFree(void* memory);

namespace oldgpu {

cublasStatus_t Stream::open(cublasHandle_t handle) {
  TRY(cublasGetStream(handle, &stream_));
  return cublasGetPointerMode(handle, &mode_);
}

cublasStatus_t Stream::fetch(const void* from, int ld, int rows, int columns, int size,
                             void* to) const {
  TRY(cublasGetMatrixAsync(rows, columns, size, from, ld, to, rows, stream_));
  return wait();
}

cublasStatus_t Stream::send(const void* from, int rows, int columns, int size, void* to,
                            int ld) const {
  TRY(cublasSetMatrixAsync(rows, columns, size, from, rows, to, ld, stream_));
  return wait();
}

cublasStatus_t Stream::read_scalar(const void* scalar, cudaDataType type, double& value) const {
  char copy[4];
  if (has_scalars_on_gpu()) TRY(fetch(scalar, 1, 1, 1, size_of(type), copy));
  value = load(has_scalars_on_gpu() ? copy : scalar, type);
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t Stream::wait() const {
  // Not linked, so that a program still starts with no driver. cuBLAS has loaded it by now.
  void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
  if (driver == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  const auto synchronize =
      reinterpret_cast<int (*)(cudaStream_t)>(dlsym(driver, "cuStreamSynchronize"));
  const bool done = synchronize != nullptr && synchronize(stream_) == 0;
  dlclose(driver);
  return done ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

GpuFloats::~GpuFloats() {
  if (data_ == nullptr) return;
  stream_.wait();
  cublasFree(data_);
}

cublasStatus_t GpuFloats::allocate(int count) { return cublasAlloc(count, sizeof(float), &data_); }

cublasStatus_t Scalars::set(double alpha, double beta) {
  on_host_[0] = static_cast<float>(alpha);
  on_host_[1] = static_cast<float>(beta);
  if (!stream_.has_scalars_on_gpu()) return CUBLAS_STATUS_SUCCESS;
  TRY(on_gpu_.allocate(2));
  return stream_.send(on_host_, 2, 1, sizeof(float), on_gpu_.data(), 2);
}

}  // namespace oldgpu
