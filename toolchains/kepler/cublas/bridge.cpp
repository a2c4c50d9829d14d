// What cuBLAS 11.8 has and 10.2 lacks or takes differently, where something can stand for it. The
// compute types are in entries.cpp, and the rest is in refused.cpp.

#include <cublasLt.h>
#include <cublas_v2.h>

#include "product.hpp"
#include "real.hpp"

namespace {

struct StatusWords {
  cublasStatus_t status;
  const char* name;
  const char* meaning;
};

#define WORDS(status, meaning) {status, #status, meaning}
constexpr StatusWords status_words[] = {
    WORDS(CUBLAS_STATUS_SUCCESS, "success"),
    WORDS(CUBLAS_STATUS_NOT_INITIALIZED, "cuBLAS has not been started"),
    WORDS(CUBLAS_STATUS_ALLOC_FAILED, "cuBLAS could not allocate memory"),
    WORDS(CUBLAS_STATUS_INVALID_VALUE, "an argument is invalid"),
    WORDS(CUBLAS_STATUS_ARCH_MISMATCH, "this GPU is too old for the call"),
    WORDS(CUBLAS_STATUS_MAPPING_ERROR, "the GPU's memory could not be reached"),
    WORDS(CUBLAS_STATUS_EXECUTION_FAILED, "the GPU failed to run the call"),
    WORDS(CUBLAS_STATUS_INTERNAL_ERROR, "cuBLAS failed inside"),
    WORDS(CUBLAS_STATUS_NOT_SUPPORTED, "cuBLAS 10.2, which sm_30 needs, does not support the call"),
    WORDS(CUBLAS_STATUS_LICENSE_ERROR, "the call needs a licence"),
};

StatusWords words_for(cublasStatus_t status) {
  for (const StatusWords& words : status_words) {
    if (words.status == status) return words;
  }
  return {status, "<unknown>", "an unknown status"};
}

}  // namespace

extern "C" {

const char* cublasGetStatusName(cublasStatus_t status) { return words_for(status).name; }
const char* cublasGetStatusString(cublasStatus_t status) { return words_for(status).meaning; }
const char* cublasLtGetStatusName(cublasStatus_t status) { return words_for(status).name; }
const char* cublasLtGetStatusString(cublasStatus_t status) { return words_for(status).meaning; }

/// Where k is 0, 10.2 adds rubbish to C.
cublasStatus_t cublasCgemmBatched(cublasHandle_t handle, cublasOperation_t op_a,
                                  cublasOperation_t op_b, int m, int n, int k,
                                  const cuComplex* alpha, const cuComplex* const a[], int lda,
                                  const cuComplex* const b[], int ldb, const cuComplex* beta,
                                  cuComplex* const c[], int ldc, int count) {
  if (k != 0 || m <= 0 || n <= 0 || count <= 0)
    return real_CgemmBatched(handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc,
                             count);
  // With nothing to read from A and B, a caller may give no lists for them.
  constexpr cudaDataType type = CUDA_C_32F;
  return oldgpu::multiply_one_by_one({handle,
                                      op_a,
                                      op_b,
                                      m,
                                      n,
                                      k,
                                      type,
                                      alpha,
                                      beta,
                                      {c, type, lda},
                                      {c, type, ldb},
                                      {c, type, ldc},
                                      oldgpu::Batch::Listed,
                                      count});
}

/// The newer modes allow or forbid shortcuts that 10.2 does not take by default.
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  const int plain = mode & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
  const bool is_newer = plain == CUBLAS_PEDANTIC_MATH || plain == CUBLAS_TF32_TENSOR_OP_MATH;
  return real_SetMathMode(handle,
                          is_newer ? CUBLAS_DEFAULT_MATH : static_cast<cublasMath_t>(plain));
}

/// 10.2 keeps a workspace of its own.
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* /*workspace*/, size_t /*bytes*/) {
  return handle == nullptr ? CUBLAS_STATUS_NOT_INITIALIZED : CUBLAS_STATUS_SUCCESS;
}

/// 10.2 plans for all of the GPU's multiprocessors, which is what 0 means.
cublasStatus_t cublasSetSmCountTarget(cublasHandle_t handle, int count) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (count < 0) return CUBLAS_STATUS_INVALID_VALUE;
  return count == 0 ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED;
}

cublasStatus_t cublasGetSmCountTarget(cublasHandle_t handle, int* count) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (count == nullptr) return CUBLAS_STATUS_INVALID_VALUE;
  *count = 0;
  return CUBLAS_STATUS_SUCCESS;
}
}
