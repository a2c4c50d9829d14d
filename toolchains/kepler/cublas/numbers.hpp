#pragma once

#include <cuda_fp16.h>
#include <library_types.h>

#include <cmath>
#include <cstdint>
#include <cstring>

namespace oldgpu {

/// CUDA_R_16BF, which CUDA 10's headers lack.
constexpr auto bfloat16 = static_cast<cudaDataType>(14);

/// The size of an element that is not multiplied as it lies: 8, 16 or 32 bits, and real.
inline int size_of(cudaDataType type) {
  if (type == CUDA_R_8I) return 1;
  return type == CUDA_R_16F || type == bfloat16 ? 2 : 4;
}

template <typename To>
To bits_at(const void* place) {
  To value;
  std::memcpy(static_cast<void*>(&value), place, sizeof value);
  return value;
}

template <typename From>
void put_bits(void* place, From value) {
  std::memcpy(place, &value, sizeof value);
}

inline double load(const void* place, cudaDataType type) {
  if (type == CUDA_R_8I) return bits_at<std::int8_t>(place);
  if (type == CUDA_R_32I) return bits_at<std::int32_t>(place);
  if (type == CUDA_R_16F) return __half2float(bits_at<__half>(place));
  if (type != bfloat16) return bits_at<float>(place);
  const std::uint32_t widened = std::uint32_t{bits_at<std::uint16_t>(place)} << 16;
  return bits_at<float>(&widened);
}

/// Rounds to the nearest, and a tie to the even one, as the GPU does.
inline void store(void* place, cudaDataType type, double value) {
  const auto single = static_cast<float>(value);
  if (type == CUDA_R_32I) return put_bits(place, static_cast<std::int32_t>(std::llrint(value)));
  if (type == CUDA_R_16F) return put_bits(place, __float2half(single));
  if (type != bfloat16) return put_bits(place, single);
  const auto bits = bits_at<std::uint32_t>(&single);
  const std::uint32_t rounded = std::isnan(single) ? 0x7fff0000 : bits + 0x7fff + (bits >> 16 & 1);
  put_bits(place, static_cast<std::uint16_t>(rounded >> 16));
}

}  // namespace oldgpu
