// Driver 470's compiler library: the last assembler and linker that know sm_30. It needs no GPU.
#pragma once

#include "cuda/lower_ptx.hpp"
#include "stages.hpp"

namespace sm_30 {

inline constexpr int newest_ptx = 74;

struct DeviceCode {
  std::string file;
  std::string bytes;  ///< A relocatable cubin, or a fatbin that holds one.
};

/// Each returns a cubin, prints the library's warnings, and throws its errors.
std::string assemble(const std::string& lowered_ptx, Words options);
std::string link(const std::vector<DeviceCode>& inputs, bool debug);

std::string cannot_lower(const oldgpu::PtxPlace& place);

}  // namespace sm_30
