#include "support.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    oldgpu::fuzz({data, size});
  } catch (const oldgpu::Error& error) {
    oldgpu::require(error.fault == oldgpu::Fault::Input);
  }
  return 0;
}
