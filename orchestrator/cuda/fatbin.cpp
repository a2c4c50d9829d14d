#include "cuda/fatbin.hpp"

#include <lz4.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <memory>

namespace oldgpu {
namespace {

using namespace std::string_view_literals;

/// The magic number 0xBA55ED50, version 1, and a header of 16 bytes. The size of the entries
/// follows.
constexpr std::string_view signature = "\x50\xED\x55\xBA\x01\x00\x10\x00"sv;
constexpr std::size_t container_header_size = 16;

/// The start of each entry. Its header goes on for `header_size` bytes, and then comes the payload.
struct EntryHeader {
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
};
constexpr std::uint16_t ptx_kind = 1;
constexpr std::uint16_t cubin_kind = 2;
constexpr std::uint64_t lz4_flag = 0x2000;
constexpr std::uint64_t zstd_flag = 0x8000;
constexpr std::uint64_t chip_flag = 0x100000;
constexpr std::uint64_t family_flag = 0x200000;

constexpr std::size_t images_limit = 4096;
constexpr std::size_t fatbins_limit = 2'000'000;

Image image_of(const EntryHeader& header) {
  Image image{.arch = {static_cast<int>(header.arch & 0xFFFF)}};
  if (header.kind == cubin_kind) image.kind = Image::Kind::Cubin;
  if (header.kind == ptx_kind) {
    image.kind = Image::Kind::Ptx;
    image.ptx_isa = header.major * 10 + header.minor;
  }
  if ((header.flags & chip_flag) != 0) image.scope = Image::Scope::Chip;
  if ((header.flags & family_flag) != 0) image.scope = Image::Scope::Family;
  return image;
}

/// A cubin is an ELF file. Up to CUDA 12 its e_version is the toolkit's; from 13 on, and for
/// Blackwell before that, it has a newer ABI instead.
int toolkit_of(const EntryHeader& header, std::string_view payload) {
  std::array<char, 24> start{};
  if ((header.flags & zstd_flag) != 0) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                       ZSTD_freeDCtx);
    ZSTD_inBuffer in{payload.data(), payload.size(), 0};
    ZSTD_outBuffer out{start.data(), start.size(), 0};
    ZSTD_decompressStream(context.get(), &out, &in);
  } else if ((header.flags & lz4_flag) != 0) {
    LZ4_decompress_safe_partial(payload.data(), start.data(), static_cast<int>(payload.size()),
                                start.size(), start.size());
  } else {
    payload.copy(start.data(), start.size());
  }
  const std::string_view elf(start.data(), start.size());
  if (!elf.starts_with("\177ELF")) return 0;
  if (elf[8] >= 8) return header.arch < 100 ? 130 : 128;
  const auto version = load<std::uint32_t>(elf, 20);
  return version >= 30 && version < 130 ? static_cast<int>(version) : 0;
}

Fatbin read_fatbin(Cursor& cursor, bool find_toolkit) {
  constexpr std::size_t zstd_block = 160 << 10;  // The least that it decodes.

  Fatbin fatbin{.offset = cursor.position(), .damaged = true};
  auto remaining = load<std::uint64_t>(cursor.peek(container_header_size), signature.size());
  cursor.skip(container_header_size);
  while (remaining > 0) {
    const std::string_view bytes = cursor.peek(sizeof(EntryHeader));
    if (bytes.size() < sizeof(EntryHeader) || fatbin.images.size() == images_limit) return fatbin;
    const auto header = load<EntryHeader>(bytes, 0);
    if (header.header_size < sizeof(EntryHeader) || header.header_size > remaining ||
        header.payload_size > remaining - header.header_size) {
      return fatbin;
    }
    fatbin.images.push_back(image_of(header));
    if (!cursor.skip(header.header_size)) return fatbin;
    if (header.kind == cubin_kind && std::exchange(find_toolkit, false)) {
      const auto size = std::min<std::size_t>(header.payload_size, zstd_block);
      fatbin.toolkit = toolkit_of(header, cursor.peek(size).substr(0, size));
    }
    if (!cursor.skip(header.payload_size)) return fatbin;
    remaining -= header.header_size + header.payload_size;
  }
  fatbin.damaged = false;
  fatbin.end = cursor.position();
  return fatbin;
}

/// Faster than memmem: `find` runs memchr on its first byte, and the second is the rarer one.
std::size_t find_signature(std::string_view bytes) {
  for (std::size_t at = 0;;) {
    at = bytes.find(signature.substr(1), at + 1);
    if (at == std::string_view::npos) return at;
    if (bytes[at - 1] == signature.front()) return at - 1;
  }
}

/// Moves to the next signature. Fatbins mostly sit back to back, so it looks nearby first.
bool seek_fatbin(Cursor& cursor) {
  for (std::size_t window = 512;; window = std::min<std::size_t>(window * 16, 1 << 17)) {
    const std::string_view bytes = cursor.peek(window);
    if (bytes.size() < container_header_size) return false;
    if (const std::size_t found = find_signature(bytes); found != std::string_view::npos) {
      cursor.skip(found);
      return cursor.peek(container_header_size).size() >= container_header_size;
    }
    cursor.skip(bytes.size() - signature.size() + 1);
  }
}

}  // namespace

std::vector<Fatbin> find_fatbins(Cursor& cursor) {
  std::vector<Fatbin> fatbins;
  while (seek_fatbin(cursor)) {
    constexpr std::size_t toolkit_samples = 4;  // One toolkit makes a whole file.
    fatbins.push_back(read_fatbin(cursor, fatbins.size() < toolkit_samples));
    if (fatbins.size() > fatbins_limit)
      throw Error(Fault::Input, "it holds more than {} fatbins", fatbins_limit);
  }
  return fatbins;
}

}  // namespace oldgpu
