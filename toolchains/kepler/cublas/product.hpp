#pragma once

#include <cublas_v2.h>

#include "numbers.hpp"

namespace oldgpu {

/// How a call names its matrices: one of each, evenly spaced, or by lists in the GPU's memory.
enum class Batch { None, Strided, Listed };

struct Operand {
  const void* data;
  cudaDataType type;
  int ld;
  long long stride = 0;

  void* at(long long element) const {
    return static_cast<char*>(const_cast<void*>(data)) + element * size_of(type);
  }
};

/// C = alpha op(A) op(B) + beta C, `count` times: the arguments of any of cuBLAS's gemm calls.
struct Product {
  cublasHandle_t handle;
  cublasOperation_t op_a;
  cublasOperation_t op_b;
  int m;
  int n;
  int k;
  cudaDataType scale;  ///< The type of alpha and beta.
  const void* alpha;
  const void* beta;
  Operand a;
  Operand b;
  Operand c;
  Batch batch = Batch::None;
  int count = 1;
};

inline bool is_refusal(cublasStatus_t status) {
  return status == CUBLAS_STATUS_ARCH_MISMATCH || status == CUBLAS_STATUS_NOT_SUPPORTED;
}

/// Takes cuBLAS's `answer` to the product. If that is a refusal and the types are known, works it
/// out by other calls. Otherwise the answer stands. It never changes the handle, and keeps no
/// state.
cublasStatus_t serve_if_refused(cublasStatus_t answer, const Product& product);

/// Works out a batch of real or complex float32 or float64 by one call for each matrix.
cublasStatus_t multiply_one_by_one(const Product& product);

/// Asks cuBLAS itself for one product of narrow types, out of a batch that it refused.
cublasStatus_t ask_for_member(const Product& product);

}  // namespace oldgpu
