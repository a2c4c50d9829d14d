#pragma once

#include <optional>
#include <string>

#include "base/text.hpp"

namespace oldgpu {

/// A name like that of one of NVIDIA's libraries: libcudnn_ops.so.9, libcublas-1a2b3c4d.so.11 or
/// cublas64_11.dll.
struct NvidiaName {
  std::string family;  ///< "cudnn" for all of cuDNN's parts.
  std::string major;

  static std::optional<NvidiaName> parse(const std::string& file_name);

  /// Frameworks run without it: it serves profiling, several GPUs, new cards or FFTW's API.
  bool is_optional() const;
  /// Whether the family has any kernels of its own.
  bool has_kernels() const;
  /// How many of `exports` belong to the family's interface.
  std::size_t count_interface(const Strings& exports) const;
  /// Whether a shared library's exports bear the name out. `toolkit` made its cubins; 0 if unknown.
  bool matches_shared(const Strings& exports, bool is_elf, int toolkit) const;
};

/// More of an interface than a framework defines as stubs of its own.
inline constexpr std::size_t more_than_stubs = 20;

/// By its name alone. Only a scan can tell whether it is one.
bool is_nvidia_library(const std::string& file_name);

}  // namespace oldgpu
