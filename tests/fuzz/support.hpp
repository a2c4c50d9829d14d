#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "verify/stream.hpp"

namespace oldgpu {

/// Each target defines this. It may refuse its input with an input error, and in no other way.
void fuzz(std::string_view input);

inline void require(bool condition) {
  if (!condition) std::abort();
}

/// `input` as an archive would give it, in blocks whose size the fuzzer can vary.
inline ByteStream in_blocks(std::string_view input) {
  return [input, size = 1 + input.size() % 997]() mutable {
    const std::string_view block = input.substr(0, size);
    input.remove_prefix(block.size());
    return block;
  };
}

}  // namespace oldgpu
