#pragma once

#include <cstring>
#include <string>

namespace oldgpu {

/// The bytes that `load` reads back as `value`.
template <typename T>
std::string bytes_of(const T& value) {
  std::string bytes(sizeof(T), '\0');
  std::memcpy(bytes.data(), &value, sizeof(T));
  return bytes;
}

}  // namespace oldgpu
