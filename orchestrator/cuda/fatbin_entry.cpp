#include "cuda/fatbin_entry.hpp"

#include <lz4.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

namespace oldgpu {

EntryHeader EntryHeader::read(std::string_view bytes) {
  const auto size = load<std::uint32_t>(bytes, offsetof(EntryHeader, header_size));
  std::string whole(bytes.substr(0, std::clamp<std::size_t>(size, shortest, sizeof(EntryHeader))));
  whole.resize(sizeof(EntryHeader));
  return load<EntryHeader>(whole, 0);
}

Image EntryHeader::image() const {
  Image image{.arch = {static_cast<int>(arch & 0xFFFF)}};
  if (kind == cubin_kind) image.kind = Image::Kind::Cubin;
  if (kind == lto_kind) image.kind = Image::Kind::Lto;
  if (kind == ptx_kind) {
    image.kind = Image::Kind::Ptx;
    image.ptx_isa = major * 10 + minor;
  }
  if ((flags & chip_flag) != 0) image.scope = Image::Scope::Chip;
  if ((flags & family_flag) != 0) image.scope = Image::Scope::Family;
  return image;
}

std::string unpack_payload(const EntryHeader& header, std::string payload) {
  if (!header.is_compressed()) return payload;
  const auto damaged = [&] {
    return Error(Fault::Input, "its compressed code for {} does not unpack", header.image().arch);
  };
  const bool is_zstd = (header.flags & EntryHeader::zstd_flag) != 0;
  const std::uint64_t best_ratio = is_zstd ? 4096 : 256;
  if (header.compressed_size > payload.size() || payload.size() > payload_limit ||
      header.unpacked_size > std::min(payload_limit, best_ratio * header.compressed_size))
    throw damaged();
  std::string data(header.unpacked_size, '\0');
  const std::size_t size =
      is_zstd ? ZSTD_decompress(data.data(), data.size(), payload.data(), header.compressed_size)
              : static_cast<std::size_t>(LZ4_decompress_safe(
                    payload.data(), data.data(), static_cast<int>(header.compressed_size),
                    static_cast<int>(data.size())));
  if (size != data.size()) throw damaged();
  return data;
}

std::string unpack_start(const EntryHeader& header, std::string_view payload, std::size_t count) {
  std::string start(count, '\0');
  if ((header.flags & EntryHeader::zstd_flag) != 0) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                       ZSTD_freeDCtx);
    ZSTD_inBuffer in{payload.data(), payload.size(), 0};
    ZSTD_outBuffer out{start.data(), start.size(), 0};
    ZSTD_decompressStream(context.get(), &out, &in);
  } else if (header.is_compressed()) {
    LZ4_decompress_safe_partial(payload.data(), start.data(), static_cast<int>(payload.size()),
                                static_cast<int>(count), static_cast<int>(count));
  } else {
    payload.copy(start.data(), start.size());
  }
  return start;
}

}  // namespace oldgpu
