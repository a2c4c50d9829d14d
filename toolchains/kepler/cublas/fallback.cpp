// Works out a refused product by the cheapest calls that every GPU has.

#include <algorithm>

#include "product.hpp"
#include "staged.hpp"
#include "stream.hpp"

namespace oldgpu {
namespace {

/// Real or complex float32 or float64 throughout, which has gemm calls of its own.
bool is_plain(const Product& p) {
  const cudaDataType type = p.scale;
  return p.a.type == type && p.b.type == type && p.c.type == type &&
         (type == CUDA_R_32F || type == CUDA_R_64F || type == CUDA_C_32F || type == CUDA_C_64F);
}

/// The other real types in cuBLAS's table for GemmEx.
bool is_narrow(const Product& p) {
  const cudaDataType in = p.a.type, out = p.c.type;
  if (p.b.type != in) return false;
  if (p.scale == CUDA_R_16F) return in == CUDA_R_16F && out == in;
  if (p.scale == CUDA_R_32I) return in == CUDA_R_8I && out == CUDA_R_32I;
  if (p.scale != CUDA_R_32F) return false;
  if (in == CUDA_R_16F || in == bfloat16) return out == in || out == CUDA_R_32F;
  return in == CUDA_R_8I && out == CUDA_R_32F;
}

/// cuBLAS refuses the GPU before it looks at the arguments.
bool has_valid_shape(const Product& p) {
  const auto holds = [](const Operand& matrix, cublasOperation_t op, int rows, int columns) {
    return (op == CUBLAS_OP_N || op == CUBLAS_OP_T || op == CUBLAS_OP_C) &&
           matrix.ld >= std::max(1, op == CUBLAS_OP_N ? rows : columns);
  };
  return std::min({p.m, p.n, p.k, p.count}) >= 0 && holds(p.a, p.op_a, p.m, p.k) &&
         holds(p.b, p.op_b, p.k, p.n) && holds(p.c, CUBLAS_OP_N, p.m, p.n);
}

template <typename T, auto single, auto strided, auto listed>
cublasStatus_t multiply_as(const Product& p) {
  const auto* alpha = static_cast<const T*>(p.alpha);
  const auto* beta = static_cast<const T*>(p.beta);
  if (p.batch == Batch::Listed) {
    const auto list = [](const Operand& matrix) { return static_cast<T* const*>(matrix.data); };
    return listed(p.handle, p.op_a, p.op_b, p.m, p.n, p.k, alpha, list(p.a), p.a.ld, list(p.b),
                  p.b.ld, beta, list(p.c), p.c.ld, p.count);
  }
  const auto first = [](const Operand& matrix) { return static_cast<T*>(matrix.at(0)); };
  if (p.batch == Batch::Strided) {
    return strided(p.handle, p.op_a, p.op_b, p.m, p.n, p.k, alpha, first(p.a), p.a.ld, p.a.stride,
                   first(p.b), p.b.ld, p.b.stride, beta, first(p.c), p.c.ld, p.c.stride, p.count);
  }
  return single(p.handle, p.op_a, p.op_b, p.m, p.n, p.k, alpha, first(p.a), p.a.ld, first(p.b),
                p.b.ld, beta, first(p.c), p.c.ld);
}

cublasStatus_t multiply_plain(const Product& p) {
  if (p.scale == CUDA_R_32F)
    return multiply_as<float, cublasSgemm, cublasSgemmStridedBatched, cublasSgemmBatched>(p);
  if (p.scale == CUDA_R_64F)
    return multiply_as<double, cublasDgemm, cublasDgemmStridedBatched, cublasDgemmBatched>(p);
  if (p.scale == CUDA_C_32F)
    return multiply_as<cuComplex, cublasCgemm, cublasCgemmStridedBatched, cublasCgemmBatched>(p);
  return multiply_as<cuDoubleComplex, cublasZgemm, cublasZgemmStridedBatched, cublasZgemmBatched>(
      p);
}

/// The matrices of one operand, one by one.
class Members {
 public:
  explicit Members(const Operand& operand) : operand_(operand) {}

  /// The list is in the GPU's memory, and a kernel on the stream may still be writing it.
  cublasStatus_t fetch_list(const Stream& stream, int count) {
    TRY(allocate(list_, count));
    return stream.fetch(operand_.data, count, count, 1, sizeof(void*), list_.get());
  }
  Operand operator[](int i) const {
    return {list_ ? list_[i] : operand_.at(i * operand_.stride), operand_.type, operand_.ld};
  }

 private:
  Operand operand_;
  HostArray<void*> list_;
};

template <typename Multiply>
cublasStatus_t for_each_member(const Product& p, const Stream& stream, Multiply multiply) {
  Members a(p.a), b(p.b), c(p.c);
  if (p.batch == Batch::Listed) {
    for (Members* members : {&a, &b, &c}) TRY(members->fetch_list(stream, p.count));
  }
  for (int i = 0; i < p.count; ++i)
    TRY(multiply(
        {p.handle, p.op_a, p.op_b, p.m, p.n, p.k, p.scale, p.alpha, p.beta, a[i], b[i], c[i]}));
  return CUBLAS_STATUS_SUCCESS;
}

/// SgemmEx takes narrow types but no batches, and only float32 for alpha and beta.
cublasStatus_t multiply_narrow(Product p) {
  Stream stream;
  TRY(stream.open(p.handle));

  Scalars widened(stream);
  if (p.scale == CUDA_R_16F) {
    double alpha = 0, beta = 0;
    TRY(stream.read_scalar(p.alpha, p.scale, alpha));
    TRY(stream.read_scalar(p.beta, p.scale, beta));
    TRY(widened.set(alpha, beta));
    p.scale = CUDA_R_32F;
    p.alpha = widened.alpha();
    p.beta = widened.beta();
  }

  StagedProduct staged(stream);
  return for_each_member(p, stream, [&](const Product& one) {
    const cublasStatus_t answer = ask_for_member(one);
    return is_refusal(answer) ? staged.run(one) : answer;
  });
}

}  // namespace

cublasStatus_t multiply_one_by_one(const Product& p) {
  Stream stream;
  TRY(stream.open(p.handle));
  return for_each_member(p, stream, multiply_plain);
}

cublasStatus_t serve_if_refused(cublasStatus_t answer, const Product& p) {
  if (!is_refusal(answer) || !(is_plain(p) || is_narrow(p))) return answer;
  if (!has_valid_shape(p)) return CUBLAS_STATUS_INVALID_VALUE;
  if (p.m == 0 || p.n == 0 || p.count == 0) return CUBLAS_STATUS_SUCCESS;
  if (p.alpha == nullptr || p.beta == nullptr) return CUBLAS_STATUS_INVALID_VALUE;
  return is_plain(p) ? multiply_plain(p) : multiply_narrow(p);
}

}  // namespace oldgpu
