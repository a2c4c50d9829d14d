// The matrix products that an old GPU may refuse. Each asks cuBLAS first, so the handle's own GPU
// decides, and one process can use GPUs of several generations.

#include <cstdint>
#include <initializer_list>

#include "product.hpp"
#include "real.hpp"

namespace oldgpu {
namespace {

#if CUBLAS_VER_MAJOR >= 11
using Compute = cublasComputeType_t;

/// The type of alpha and beta, which is also what cuBLAS 10 calls the compute type.
cudaDataType scale_of(Compute compute, cudaDataType result) {
  switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC: return CUDA_R_16F;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32: return result == CUDA_C_32F ? CUDA_C_32F : CUDA_R_32F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC: return result == CUDA_C_64F ? CUDA_C_64F : CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC: return CUDA_R_32I;
    default: return static_cast<cudaDataType>(compute);  // C written for cuBLAS 10 passes one.
  }
}
#else
using Compute = cudaDataType;

cudaDataType scale_of(Compute compute, cudaDataType /*result*/) { return compute; }
#endif

#ifdef BRIDGE
constexpr bool is_bridge = true;
#else
constexpr bool is_bridge = false;
#endif

bool has_scalars_of_0_or_1(const Product& p) {
  cublasPointerMode_t mode = CUBLAS_POINTER_MODE_DEVICE;
  cublasGetPointerMode(p.handle, &mode);
  const auto is_0_or_1 = [](const void* scalar) {
    return scalar != nullptr && *static_cast<const unsigned*>(scalar) <= 1;
  };
  return mode == CUBLAS_POINTER_MODE_HOST && is_0_or_1(p.alpha) && is_0_or_1(p.beta);
}

bool is_aligned(const Operand& matrix) {
  return matrix.ld % 4 == 0 && reinterpret_cast<std::uintptr_t>(matrix.data) % 4 == 0;
}

bool suits_cublas_10(const Product& p) {
  for (const cudaDataType type : {p.a.type, p.b.type, p.c.type, p.scale}) {
    if (type > CUDA_C_32U) return false;
  }
  if (p.scale == CUDA_C_32F && p.k == 0) return false;  // See cublasCgemmBatched in bridge.cpp.
  if (p.scale != CUDA_R_32I) return true;
  // A batch that failed half way could not be repeated, so its members are asked for one by one.
  return p.batch == Batch::None && is_aligned(p.a) && is_aligned(p.b) && has_scalars_of_0_or_1(p);
}

/// Calls `ask` with the compute type in the library's terms, unless it would mistake the product.
template <typename Ask>
cublasStatus_t ask_in_its_terms(const Product& p, int compute, Ask ask) {
  if (!is_bridge) return ask(compute);
  if (!suits_cublas_10(p)) return CUBLAS_STATUS_NOT_SUPPORTED;
  const cublasStatus_t answer = ask(p.scale);
  // 10.2 has other errors too for the products of int8 that it cannot start.
  const bool gave_up = p.scale == CUDA_R_32I && answer != CUBLAS_STATUS_SUCCESS;
  return gave_up ? CUBLAS_STATUS_NOT_SUPPORTED : answer;
}

cublasStatus_t ask_sgemm_ex(const Product& p) {
  return ask_in_its_terms(p, CUDA_R_32F, [&](int /*compute*/) {
    return real_SgemmEx(p.handle, p.op_a, p.op_b, p.m, p.n, p.k, static_cast<const float*>(p.alpha),
                        p.a.data, p.a.type, p.a.ld, p.b.data, p.b.type, p.b.ld,
                        static_cast<const float*>(p.beta), p.c.at(0), p.c.type, p.c.ld);
  });
}

}  // namespace

cublasStatus_t ask_for_member(const Product& p) {
  if (p.scale == CUDA_R_32F) return ask_sgemm_ex(p);
  if (!is_bridge || p.scale != CUDA_R_32I) return CUBLAS_STATUS_NOT_SUPPORTED;
  return ask_in_its_terms(p, p.scale, [&](int compute) {
    return real_GemmEx(p.handle, p.op_a, p.op_b, p.m, p.n, p.k, p.alpha, p.a.data, p.a.type, p.a.ld,
                       p.b.data, p.b.type, p.b.ld, p.beta, p.c.at(0), p.c.type, p.c.ld, compute,
                       CUBLAS_GEMM_DEFAULT);
  });
}

}  // namespace oldgpu

using namespace oldgpu;

// clang-format off
extern "C" {

cublasStatus_t cublasGemmEx(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType a_type, int lda,
    const void* b, cudaDataType b_type, int ldb,
    const void* beta, void* c, cudaDataType c_type, int ldc,
    Compute compute, cublasGemmAlgo_t algorithm) {
  const Product product{handle, op_a, op_b, m, n, k, scale_of(compute, c_type), alpha, beta,
                        {a, a_type, lda}, {b, b_type, ldb}, {c, c_type, ldc}};
  const auto ask = [&](int its_compute) {
    return real_GemmEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,
                       beta, c, c_type, ldc, its_compute, algorithm);
  };
  return serve_if_refused(ask_in_its_terms(product, compute, ask), product);
}

cublasStatus_t cublasGemmBatchedEx(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
    const void* alpha, const void* const a[], cudaDataType a_type, int lda,
    const void* const b[], cudaDataType b_type, int ldb,
    const void* beta, void* const c[], cudaDataType c_type, int ldc,
    int count, Compute compute, cublasGemmAlgo_t algorithm) {
  const Product product{handle, op_a, op_b, m, n, k, scale_of(compute, c_type), alpha, beta,
                        {a, a_type, lda}, {b, b_type, ldb}, {c, c_type, ldc}, Batch::Listed, count};
  const auto ask = [&](int its_compute) {
    return real_GemmBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,
                              beta, c, c_type, ldc, count, its_compute, algorithm);
  };
  return serve_if_refused(ask_in_its_terms(product, compute, ask), product);
}

cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType a_type, int lda, long long a_stride,
    const void* b, cudaDataType b_type, int ldb, long long b_stride,
    const void* beta, void* c, cudaDataType c_type, int ldc, long long c_stride,
    int count, Compute compute, cublasGemmAlgo_t algorithm) {
  const Product product{handle, op_a, op_b, m, n, k, scale_of(compute, c_type), alpha, beta,
                        {a, a_type, lda, a_stride}, {b, b_type, ldb, b_stride},
                        {c, c_type, ldc, c_stride}, Batch::Strided, count};
  const auto ask = [&](int its_compute) {
    return real_GemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, a_stride,
                                     b, b_type, ldb, b_stride, beta, c, c_type, ldc, c_stride,
                                     count, its_compute, algorithm);
  };
  return serve_if_refused(ask_in_its_terms(product, compute, ask), product);
}

cublasStatus_t cublasSgemmEx(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
    const float* alpha, const void* a, cudaDataType a_type, int lda,
    const void* b, cudaDataType b_type, int ldb,
    const float* beta, void* c, cudaDataType c_type, int ldc) {
  const Product product{handle, op_a, op_b, m, n, k, CUDA_R_32F, alpha, beta,
                        {a, a_type, lda}, {b, b_type, ldb}, {c, c_type, ldc}};
  return serve_if_refused(ask_sgemm_ex(product), product);
}

cublasStatus_t cublasHgemm(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
    const __half* alpha, const __half* a, int lda, const __half* b, int ldb,
    const __half* beta, __half* c, int ldc) {
  return serve_if_refused(
      real_Hgemm(handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc),
      {handle, op_a, op_b, m, n, k, CUDA_R_16F, alpha, beta,
       {a, CUDA_R_16F, lda}, {b, CUDA_R_16F, ldb}, {c, CUDA_R_16F, ldc}});
}

cublasStatus_t cublasHgemmBatched(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
    const __half* alpha, const __half* const a[], int lda, const __half* const b[], int ldb,
    const __half* beta, __half* const c[], int ldc, int count) {
  return serve_if_refused(
      real_HgemmBatched(handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, count),
      {handle, op_a, op_b, m, n, k, CUDA_R_16F, alpha, beta,
       {a, CUDA_R_16F, lda}, {b, CUDA_R_16F, ldb}, {c, CUDA_R_16F, ldc}, Batch::Listed, count});
}

cublasStatus_t cublasHgemmStridedBatched(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
    const __half* alpha, const __half* a, int lda, long long a_stride,
    const __half* b, int ldb, long long b_stride,
    const __half* beta, __half* c, int ldc, long long c_stride, int count) {
  return serve_if_refused(
      real_HgemmStridedBatched(handle, op_a, op_b, m, n, k, alpha, a, lda, a_stride,
                               b, ldb, b_stride, beta, c, ldc, c_stride, count),
      {handle, op_a, op_b, m, n, k, CUDA_R_16F, alpha, beta, {a, CUDA_R_16F, lda, a_stride},
       {b, CUDA_R_16F, ldb, b_stride}, {c, CUDA_R_16F, ldc, c_stride}, Batch::Strided, count});
}

}
// clang-format on
