#pragma once

#include <cublas_v2.h>

#include <cstdlib>
#include <memory>

#include "product.hpp"

/// Returns from the caller if a call fails. The layer has no C++ runtime, and so no exceptions.
#define TRY(call)                                                                                \
  do {                                                                                           \
    if (const cublasStatus_t failure = (call); failure != CUBLAS_STATUS_SUCCESS) return failure; \
  } while (false)

namespace oldgpu {

struct Free {
  void operator()(void* memory) const { std::free(memory); }
};

template <typename T>
using HostArray = std::unique_ptr<T[], Free>;

template <typename T>
cublasStatus_t allocate(HostArray<T>& array, std::size_t count) {
  array.reset(static_cast<T*>(std::calloc(count + 1, sizeof(T))));
  return array ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_ALLOC_FAILED;
}

/// A handle's stream. A copy comes after the work already on it, and is done when it returns.
class Stream {
 public:
  cublasStatus_t open(cublasHandle_t handle);

  /// Copies a part of a matrix to or from the host, where its columns lie end to end.
  cublasStatus_t fetch(const void* from, int ld, int rows, int columns, int size, void* to) const;
  cublasStatus_t send(const void* from, int rows, int columns, int size, void* to, int ld) const;

  /// Reads alpha or beta from wherever the handle's pointer mode says that it is.
  cublasStatus_t read_scalar(const void* scalar, cudaDataType type, double& value) const;

  cublasStatus_t wait() const;
  bool has_scalars_on_gpu() const { return mode_ == CUBLAS_POINTER_MODE_DEVICE; }

 private:
  cudaStream_t stream_ = nullptr;
  cublasPointerMode_t mode_ = CUBLAS_POINTER_MODE_HOST;
};

/// Floats in the GPU's memory, kept until the stream's work is done.
class GpuFloats {
 public:
  explicit GpuFloats(const Stream& stream) : stream_(stream) {}
  GpuFloats(const GpuFloats&) = delete;
  GpuFloats& operator=(const GpuFloats&) = delete;
  ~GpuFloats();

  cublasStatus_t allocate(int count);
  float* data() const { return static_cast<float*>(data_); }

 private:
  const Stream& stream_;
  void* data_ = nullptr;
};

/// An alpha and a beta of the layer's own, put where the handle's pointer mode wants them. To
/// switch the mode instead would disturb the other threads that use the handle.
class Scalars {
 public:
  explicit Scalars(const Stream& stream) : stream_(stream), on_gpu_(stream) {}

  /// Call it once.
  cublasStatus_t set(double alpha, double beta);
  const float* alpha() const { return stream_.has_scalars_on_gpu() ? on_gpu_.data() : on_host_; }
  const float* beta() const { return alpha() + 1; }

 private:
  const Stream& stream_;
  float on_host_[2] = {};
  GpuFloats on_gpu_;
};

}  // namespace oldgpu
