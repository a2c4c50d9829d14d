#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "cuda/fatbin.hpp"

namespace oldgpu {

/// The magic number 0xBA55ED50, version 1, and a header of 16 bytes. The size of the entries
/// follows.
inline constexpr std::string_view fatbin_signature{"\x50\xED\x55\xBA\x01\x00\x10\x00", 8};
inline constexpr std::size_t fatbin_header_size = 16;

/// The start of each entry. Its header goes on for `header_size` bytes, and then comes the payload.
struct EntryHeader {
  static constexpr std::uint16_t ptx_kind = 1;
  static constexpr std::uint16_t cubin_kind = 2;
  static constexpr std::uint16_t lto_kind = 8;
  static constexpr std::uint64_t lz4_flag = 0x2000;
  static constexpr std::uint64_t zstd_flag = 0x8000;
  static constexpr std::uint64_t chip_flag = 0x100000;
  static constexpr std::uint64_t family_flag = 0x200000;

  std::uint16_t kind;
  std::uint16_t version;
  std::uint32_t header_size;
  std::uint64_t payload_size;
  std::uint32_t compressed_size;
  std::uint32_t options_offset;
  std::uint16_t minor;
  std::uint16_t major;
  std::uint32_t arch;
  std::uint64_t name;
  std::uint64_t flags;
  std::uint64_t unused;
  std::uint64_t unpacked_size;

  /// Old toolkits end the header after its flags.
  static constexpr std::size_t shortest = 48;
  /// `bytes` must hold at least `shortest`.
  static EntryHeader read(std::string_view bytes);

  Image image() const;
  bool is_compressed() const { return (flags & (lz4_flag | zstd_flag)) != 0; }
  /// The payload without the padding after compressed data.
  std::uint64_t stored_size() const {
    return is_compressed() ? std::min<std::uint64_t>(compressed_size, payload_size) : payload_size;
  }
  /// Strict, since a signature also occurs by chance, and a stream cannot go back from a false one.
  bool fits_in(std::uint64_t room) const {
    return kind > 0 && kind < 256 && header_size >= shortest && header_size <= 1 << 16 &&
           room < std::uint64_t{1} << 32 && header_size <= room &&
           payload_size <= room - header_size;
  }
};

/// The most that one cubin or PTX file may hold. The largest real ones have a tenth of it.
inline constexpr std::uint64_t payload_limit = std::uint64_t{1} << 30;

/// An entry's cubin or PTX. Throws an input error if it is damaged.
std::string unpack_payload(const EntryHeader& header, std::string payload);

/// The first `count` bytes of that, from the first `payload_start_size` of the payload. What cannot
/// be read is zeros.
std::string unpack_start(const EntryHeader& header, std::string_view payload, std::size_t count);
inline constexpr std::size_t payload_start_size = 160 << 10;  ///< The least that zstd decodes.

}  // namespace oldgpu
