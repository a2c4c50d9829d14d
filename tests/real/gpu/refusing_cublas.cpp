// Takes the place of cuBLAS $MAJOR on a newer GPU. It refuses what Kepler refuses, and hands all
// else to the library that REAL_CUBLAS names. A handle is Kepler's unless the gauges say otherwise.

#include <dlfcn.h>
#include <library_types.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>

#include "stand_in.hpp"

/// One for each function of cuBLAS, which build.sh makes jump through it.
struct Slot {
  void* function;
  const char* name;
};
extern "C" Slot __start_slots[], __stop_slots[];

namespace {

enum Status { success = 0, alloc_failed = 3, arch_mismatch = 8, not_supported = 15 };

void* library;
thread_local Gauges gauges;
std::mutex mutex;
std::set<void*> newer_handles;

[[gnu::constructor]] void open_library() {
  const char* path = std::getenv("REAL_CUBLAS");
  dlopen("libcuda.so.1", RTLD_LAZY | RTLD_GLOBAL);
  library = path ? dlopen(path, RTLD_LAZY | RTLD_DEEPBIND) : nullptr;
  if (library == nullptr) {
    std::fprintf(stderr, "REAL_CUBLAS: %s\n", path ? dlerror() : "not set");
    std::exit(2);
  }
  for (Slot* slot = __start_slots; slot != __stop_slots; ++slot)
    slot->function = dlsym(library, slot->name);
}

template <typename... Arguments>
int real(const char* name, Arguments... arguments) {
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name))(arguments...);
}

bool is_kepler(void* handle) {
  const std::lock_guard lock(mutex);
  return newer_handles.count(handle) == 0;
}

int counted(int status, int& counter) { return counter += status == success, status; }

}  // namespace

// On x86-64 each argument of a product takes one word, and spare ones do no harm.
#define WORDS(each)                                                                             \
  each(1), each(2), each(3), each(4), each(5), each(6), each(7), each(8), each(9), each(10),    \
      each(11), each(12), each(13), each(14), each(15), each(16), each(17), each(18), each(19), \
      each(20), each(21), each(22)
#define PARAMETER(i) long word##i
#define ARGUMENT(i) word##i
#define PRODUCT(name, refusal, counter)                                                      \
  int name(void* handle, WORDS(PARAMETER)) {                                                 \
    if (const int status = (refusal); status != success && is_kepler(handle)) return status; \
    return counted(real(#name, handle, WORDS(ARGUMENT)), gauges.counter);                    \
  }
#define NEWER(name) PRODUCT(name, arch_mismatch, newer_products)
#define OLDER(letter)                                           \
  PRODUCT(cublas##letter##gemm_v2, success, older_products)     \
  PRODUCT(cublas##letter##gemmBatched, success, older_products) \
  PRODUCT(cublas##letter##gemmStridedBatched, success, older_products)

extern "C" {

// clang-format off
NEWER(cublasGemmEx) NEWER(cublasGemmBatchedEx) NEWER(cublasGemmStridedBatchedEx)
NEWER(cublasHgemm) NEWER(cublasHgemmBatched) NEWER(cublasHgemmStridedBatched)
OLDER(S) OLDER(D) OLDER(C) OLDER(Z)
PRODUCT(cublasSgemmEx, int(word8) == (MAJOR == 10 ? CUDA_R_16BF : CUDA_R_8I) ? not_supported : success,
        older_products)
    // clang-format on

    Gauges* stand_in_gauges() {
  return &gauges;
}

int cublasCreate_v2(void** handle) {
  const int status = real(__func__, handle);
  const std::lock_guard lock(mutex);
  if (gauges.sm >= 50) newer_handles.insert(*handle);
  return status;
}
int cublasSetStream_v2(void* handle, void* stream) {
  return counted(real(__func__, handle, stream), gauges.settings);
}
int cublasSetPointerMode_v2(void* handle, int mode) {
  return counted(real(__func__, handle, mode), gauges.settings);
}
int cublasAlloc(int count, int size, void** memory) {
  if (gauges.is_full) return alloc_failed;
  gauges.largest = std::max(gauges.largest, count * size);
  return counted(real(__func__, count, size, memory), gauges.allocations);
}
int cublasFree(void* memory) { return --gauges.allocations, real(__func__, memory); }
}
