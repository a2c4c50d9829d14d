#pragma once

// cuBLAS's own versions of the functions that the layer also defines, told apart by symbol version.
// The compute type is an int here, since its enumeration changed with cuBLAS 11.

#include <cublas_v2.h>

#define REAL(name, ...)                               \
  extern "C" cublasStatus_t real_##name(__VA_ARGS__); \
  __asm__(".symver real_" #name ", cublas" #name "@" REAL_VERSION)

#define SHAPE cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int

REAL(GemmEx, SHAPE, const void*, const void*, cudaDataType, int, const void*, cudaDataType, int,
     const void*, void*, cudaDataType, int, int, cublasGemmAlgo_t);
REAL(GemmBatchedEx, SHAPE, const void*, const void* const*, cudaDataType, int, const void* const*,
     cudaDataType, int, const void*, void* const*, cudaDataType, int, int, int, cublasGemmAlgo_t);
REAL(GemmStridedBatchedEx, SHAPE, const void*, const void*, cudaDataType, int, long long,
     const void*, cudaDataType, int, long long, const void*, void*, cudaDataType, int, long long,
     int, int, cublasGemmAlgo_t);
REAL(SgemmEx, SHAPE, const float*, const void*, cudaDataType, int, const void*, cudaDataType, int,
     const float*, void*, cudaDataType, int);
REAL(Hgemm, SHAPE, const __half*, const __half*, int, const __half*, int, const __half*, __half*,
     int);
REAL(HgemmBatched, SHAPE, const __half*, const __half* const*, int, const __half* const*, int,
     const __half*, __half* const*, int, int);
REAL(HgemmStridedBatched, SHAPE, const __half*, const __half*, int, long long, const __half*, int,
     long long, const __half*, __half*, int, long long, int);
REAL(CgemmBatched, SHAPE, const cuComplex*, const cuComplex* const*, int, const cuComplex* const*,
     int, const cuComplex*, cuComplex* const*, int, int);
REAL(SetMathMode, cublasHandle_t, cublasMath_t);

#undef SHAPE
#undef REAL
