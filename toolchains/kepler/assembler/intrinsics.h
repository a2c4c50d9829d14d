/* What CUDA declares only from sm_32 on. The instructions in it are lowered later. */
#pragma GCC system_header

#if defined(__CUDACC__) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 300 && __cplusplus >= 201103L

#include "of_sm_32.h"

/* cuda_fp16.h may come later, or never, so these wait for the type until they are used. */
struct __half;
struct __half2;

#define OLDGPU_LOAD(name, Half, Bits)                  \
  template <typename Value = Half>                     \
  static __device__ __inline__ Value name(const Half* from) { \
    const Bits bits = name(reinterpret_cast<const Bits*>(from)); \
    Value value;                                       \
    memcpy(&value, &bits, sizeof bits);                \
    return value;                                      \
  }
#define OLDGPU_STORE(name, Half, Bits)                 \
  template <typename Value = Half>                     \
  static __device__ __inline__ void name(Half* to, const Half& value) { \
    Bits bits; \
    memcpy(&bits, &value, sizeof bits); \
    name(reinterpret_cast<Bits*>(to), bits); \
  }
#define OLDGPU_HALVES(define, name) \
  define(name, __half, unsigned short) define(name, __half2, unsigned)

OLDGPU_HALVES(OLDGPU_LOAD, __ldg)
OLDGPU_HALVES(OLDGPU_LOAD, __ldca)
OLDGPU_HALVES(OLDGPU_LOAD, __ldcg)
OLDGPU_HALVES(OLDGPU_LOAD, __ldcs)
OLDGPU_HALVES(OLDGPU_LOAD, __ldcv)
OLDGPU_HALVES(OLDGPU_LOAD, __ldlu)
OLDGPU_HALVES(OLDGPU_STORE, __stcg)
OLDGPU_HALVES(OLDGPU_STORE, __stcs)
OLDGPU_HALVES(OLDGPU_STORE, __stwb)
OLDGPU_HALVES(OLDGPU_STORE, __stwt)

#undef OLDGPU_HALVES
#undef OLDGPU_STORE
#undef OLDGPU_LOAD

#endif
