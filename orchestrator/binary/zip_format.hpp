#pragma once

#include <cstdint>

/// The records of a zip file, by PKWARE's APPNOTE.
namespace oldgpu::zip {

#pragma pack(push, 1)
/// What a member's two headers have in common.
struct Fields {
  std::uint16_t version_needed;
  std::uint16_t flags;
  std::uint16_t method;
  std::uint32_t time;
  std::uint32_t crc;
  std::uint32_t packed_size;
  std::uint32_t size;
  std::uint16_t name_size;
  std::uint16_t extra_size;
};

struct LocalHeader {
  std::uint32_t signature = 0x04034B50;
  Fields fields{};
};

struct CentralHeader {
  std::uint32_t signature = 0x02014B50;
  std::uint16_t made_by = 0;
  Fields fields{};
  std::uint16_t comment_size = 0;
  std::uint32_t unused = 0;
  std::uint32_t attributes = 0;
  std::uint32_t offset = 0;
};

struct End {
  std::uint32_t signature = 0x06054B50;
  std::uint32_t disks = 0;
  std::uint16_t count_here = 0;
  std::uint16_t count = 0;
  std::uint32_t directory_size = 0;
  std::uint32_t directory = 0;
  std::uint16_t comment_size = 0;
};

struct WideEnd {
  std::uint32_t signature = 0x06064B50;
  std::uint64_t size_of_rest = 44;
  std::uint16_t made_by = 45;
  std::uint16_t version_needed = 45;
  std::uint64_t disks = 0;
  std::uint64_t count_here = 0;
  std::uint64_t count = 0;
  std::uint64_t directory_size = 0;
  std::uint64_t directory = 0;
};

struct WideEndLocator {
  std::uint32_t signature = 0x07064B50;
  std::uint32_t disk = 0;
  std::uint64_t offset = 0;
  std::uint32_t disks = 1;
};
#pragma pack(pop)

/// In a size or offset, this says that the value stands in the wide (Zip64) field.
inline constexpr std::uint32_t see_wide = 0xFFFFFFFF;
inline constexpr std::uint16_t wide_field = 1;
inline constexpr std::uint16_t stored = 0;
inline constexpr std::uint16_t deflated = 8;
inline constexpr std::uint16_t encrypted_flag = 1;
inline constexpr std::uint16_t utf8_flag = 0x800;

}  // namespace oldgpu::zip
