// cuSOLVER 11's functions for any type and 64-bit sizes, through 10.2's one for each type.

#include <cusolverDn.h>

#include <climits>
#include <cstdint>
#include <initializer_list>

namespace {

using Status = cusolverStatus_t;

// clang-format off
#define ROUTINES(Name, Value_, Real_, real_type_, letter, eigen)                           \
  struct Name {                                                                            \
    using Value = Value_;                                                                  \
    using Real = Real_;                                                                    \
    static constexpr cudaDataType real_type = real_type_;                                  \
    static constexpr auto potrf_size = cusolverDn##letter##potrf_bufferSize;               \
    static constexpr auto potrf = cusolverDn##letter##potrf;                               \
    static constexpr auto potrs = cusolverDn##letter##potrs;                               \
    static constexpr auto geqrf_size = cusolverDn##letter##geqrf_bufferSize;               \
    static constexpr auto geqrf = cusolverDn##letter##geqrf;                               \
    static constexpr auto syevd_size = cusolverDn##letter##eigen##_bufferSize;             \
    static constexpr auto syevd = cusolverDn##letter##eigen;                               \
    static Value* values(const void* at) { return static_cast<Value*>(const_cast<void*>(at)); } \
    static Real* reals(const void* at) { return static_cast<Real*>(const_cast<void*>(at)); }    \
    static int room(size_t bytes) { return bytes / sizeof(Value) < INT_MAX ? bytes / sizeof(Value) : INT_MAX; } \
  }
// clang-format on
ROUTINES(Single, float, float, CUDA_R_32F, S, syevd);
ROUTINES(Double, double, double, CUDA_R_64F, D, syevd);
ROUTINES(SingleComplex, cuComplex, float, CUDA_R_32F, C, heevd);
ROUTINES(DoubleComplex, cuDoubleComplex, double, CUDA_R_64F, Z, heevd);

/// Calls `call` with the routines for the one type of `types`, if each size fits an int.
template <typename Call>
Status dispatch(std::initializer_list<cudaDataType> types, std::initializer_list<int64_t> sizes,
                Call call) {
  for (const cudaDataType type : types) {
    if (type != *types.begin()) return CUSOLVER_STATUS_INVALID_VALUE;
  }
  for (const int64_t size : sizes) {
    if (size < 0) return CUSOLVER_STATUS_INVALID_VALUE;
    if (size > INT_MAX) return CUSOLVER_STATUS_NOT_SUPPORTED;
  }
  switch (*types.begin()) {
    case CUDA_R_32F: return call(Single());
    case CUDA_R_64F: return call(Double());
    case CUDA_C_32F: return call(SingleComplex());
    case CUDA_C_64F: return call(DoubleComplex());
    default: return CUSOLVER_STATUS_INVALID_VALUE;
  }
}

/// `ask` gives the size of the work space in values. None of it is on the host.
template <typename Routines, typename Ask>
Status work_space(Routines, size_t* on_device, size_t* on_host, Ask ask) {
  int count = 0;
  const Status status = ask(&count);
  *on_device = count * sizeof(typename Routines::Value);
  *on_host = 0;
  return status;
}

}  // namespace

// The parameters only choose among 11's algorithms, so there is nothing to keep.
Status cusolverDnCreateParams(cusolverDnParams_t* params) {
  static char nothing;
  *params = reinterpret_cast<cusolverDnParams_t>(&nothing);
  return CUSOLVER_STATUS_SUCCESS;
}

Status cusolverDnDestroyParams(cusolverDnParams_t) { return CUSOLVER_STATUS_SUCCESS; }

Status cusolverDnXpotrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                   cublasFillMode_t uplo, int64_t n, cudaDataType a_type,
                                   const void* a, int64_t lda, cudaDataType compute_type,
                                   size_t* on_device, size_t* on_host) {
  return dispatch({a_type, compute_type}, {n, lda}, [&](auto typed) {
    return work_space(typed, on_device, on_host, [&](int* count) {
      return typed.potrf_size(handle, uplo, n, typed.values(a), lda, count);
    });
  });
}

Status cusolverDnXpotrf(cusolverDnHandle_t handle, cusolverDnParams_t, cublasFillMode_t uplo,
                        int64_t n, cudaDataType a_type, void* a, int64_t lda,
                        cudaDataType compute_type, void* work, size_t work_bytes, void*, size_t,
                        int* info) {
  return dispatch({a_type, compute_type}, {n, lda}, [&](auto typed) {
    return typed.potrf(handle, uplo, n, typed.values(a), lda, typed.values(work),
                       typed.room(work_bytes), info);
  });
}

Status cusolverDnXpotrs(cusolverDnHandle_t handle, cusolverDnParams_t, cublasFillMode_t uplo,
                        int64_t n, int64_t nrhs, cudaDataType a_type, const void* a, int64_t lda,
                        cudaDataType b_type, void* b, int64_t ldb, int* info) {
  return dispatch({a_type, b_type}, {n, nrhs, lda, ldb}, [&](auto typed) {
    return typed.potrs(handle, uplo, n, nrhs, typed.values(a), lda, typed.values(b), ldb, info);
  });
}

Status cusolverDnXgeqrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t, int64_t m,
                                   int64_t n, cudaDataType a_type, const void* a, int64_t lda,
                                   cudaDataType tau_type, const void*, cudaDataType compute_type,
                                   size_t* on_device, size_t* on_host) {
  return dispatch({a_type, tau_type, compute_type}, {m, n, lda}, [&](auto typed) {
    return work_space(typed, on_device, on_host, [&](int* count) {
      return typed.geqrf_size(handle, m, n, typed.values(a), lda, count);
    });
  });
}

Status cusolverDnXgeqrf(cusolverDnHandle_t handle, cusolverDnParams_t, int64_t m, int64_t n,
                        cudaDataType a_type, void* a, int64_t lda, cudaDataType tau_type, void* tau,
                        cudaDataType compute_type, void* work, size_t work_bytes, void*, size_t,
                        int* info) {
  return dispatch({a_type, tau_type, compute_type}, {m, n, lda}, [&](auto typed) {
    return typed.geqrf(handle, m, n, typed.values(a), lda, typed.values(tau), typed.values(work),
                       typed.room(work_bytes), info);
  });
}

Status cusolverDnXsyevd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                   cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n,
                                   cudaDataType a_type, const void* a, int64_t lda,
                                   cudaDataType w_type, const void* w, cudaDataType compute_type,
                                   size_t* on_device, size_t* on_host) {
  return dispatch({a_type, compute_type}, {n, lda}, [&](auto typed) {
    if (w_type != typed.real_type) return CUSOLVER_STATUS_INVALID_VALUE;
    return work_space(typed, on_device, on_host, [&](int* count) {
      return typed.syevd_size(handle, jobz, uplo, n, typed.values(a), lda, typed.reals(w), count);
    });
  });
}

Status cusolverDnXsyevd(cusolverDnHandle_t handle, cusolverDnParams_t, cusolverEigMode_t jobz,
                        cublasFillMode_t uplo, int64_t n, cudaDataType a_type, void* a, int64_t lda,
                        cudaDataType w_type, void* w, cudaDataType compute_type, void* work,
                        size_t work_bytes, void*, size_t, int* info) {
  return dispatch({a_type, compute_type}, {n, lda}, [&](auto typed) {
    if (w_type != typed.real_type) return CUSOLVER_STATUS_INVALID_VALUE;
    return typed.syevd(handle, jobz, uplo, n, typed.values(a), lda, typed.reals(w),
                       typed.values(work), typed.room(work_bytes), info);
  });
}
