#include "cuda/fatbin_writer.hpp"

#include <lz4.h>
#include <lz4hc.h>

#include <algorithm>

#include "base/bytes_of.hpp"
#include "base/elf_format.hpp"

namespace oldgpu {
namespace {

enum class Packing : std::uint8_t { Plain, Quick, Tight };

std::string compress(const std::string& code, Packing packing) {
  const int size = static_cast<int>(code.size());
  std::string packed(static_cast<std::size_t>(LZ4_compressBound(size)), '\0');
  const int room = static_cast<int>(packed.size());
  packed.resize(static_cast<std::size_t>(
      packing == Packing::Quick
          ? LZ4_compress_default(code.data(), packed.data(), size, room)
          : LZ4_compress_HC(code.data(), packed.data(), size, room, LZ4HC_CLEVEL_OPT_MIN)));
  return packed;
}

/// The payload is padded until the entry takes at least `least` bytes.
std::string write_entry(const FatbinEntry& entry, Packing packing, std::uint64_t least) {
  EntryHeader header = entry.header;
  // A short header has no field for the unpacked size.
  const bool packs = packing != Packing::Plain && entry.header_bytes.size() >= sizeof(EntryHeader);
  const std::string payload = packs ? compress(entry.code, packing) : entry.code;
  header.flags &= ~(EntryHeader::lz4_flag | EntryHeader::zstd_flag);
  if (packs) header.flags |= EntryHeader::lz4_flag;
  header.compressed_size = packs ? static_cast<std::uint32_t>(payload.size()) : 0;
  header.unpacked_size = packs ? entry.code.size() : 0;
  header.payload_size =
      std::max<std::uint64_t>(least, header.header_size + (payload.size() + 7) / 8 * 8) -
      header.header_size;

  std::string bytes = entry.header_bytes;
  const std::size_t known = std::min(bytes.size(), sizeof(EntryHeader));
  bytes.replace(0, known, bytes_of(header), 0, known);
  bytes += payload;
  bytes.resize(header.header_size + header.payload_size);
  return bytes;
}

// A cubin's flags hold its architecture in their first byte, and the virtual one in their third.
constexpr std::size_t real_arch_byte = offsetof(elf::Header, flags);
constexpr std::size_t virtual_arch_byte = real_arch_byte + 2;

}  // namespace

FatbinEntry::FatbinEntry(const PackedEntry& packed)
    : header(packed.header),
      header_bytes(packed.header_bytes),
      code(unpack_payload(header, std::string(packed.payload.substr(0, header.stored_size())))) {}

std::vector<PackedEntry> read_entries(std::string_view fatbin) {
  const auto damaged = [] { return Error(Fault::Input, "a fatbin does not add up"); };
  if (load<std::uint64_t>(fatbin, fatbin_signature.size()) != fatbin.size() - fatbin_header_size)
    throw damaged();
  std::vector<PackedEntry> entries;
  for (std::string_view rest = fatbin.substr(fatbin_header_size); !rest.empty();) {
    const auto header = EntryHeader::read(rest);
    if (!header.fits_in(rest.size())) throw damaged();
    entries.push_back({header, rest.substr(0, header.header_size),
                       rest.substr(header.header_size, header.payload_size)});
    rest.remove_prefix(header.header_size + header.payload_size);
  }
  return entries;
}

std::optional<std::string> write_fatbin(const std::vector<FatbinEntry>& entries,
                                        std::uint64_t size) {
  if (entries.empty() || size < fatbin_header_size) return std::nullopt;
  // The driver would take the padding of a plain payload for code, and keep it in memory.
  for (const Packing packing : {Packing::Quick, Packing::Tight, Packing::Plain}) {
    std::string fatbin = std::string(fatbin_signature) + bytes_of(size - fatbin_header_size);
    for (const FatbinEntry& entry : entries) {
      const bool is_last = &entry == &entries.back();
      fatbin += write_entry(entry, packing,
                            is_last ? size - std::min<std::uint64_t>(size, fatbin.size()) : 0);
    }
    if (fatbin.size() == size) return fatbin;
  }
  return std::nullopt;
}

Arch virtual_arch(std::string_view cubin) {
  constexpr int newer_abi = 8;  // Its flags are laid out differently.
  if (!cubin.starts_with(elf::magic) || cubin.size() < sizeof(elf::Header) ||
      !load<elf::Header>(cubin, 0).is_64_bit_little_endian() ||
      load<elf::Header>(cubin, 0).abi_version >= newer_abi)
    throw Error(Fault::Input, "an entry that is labelled as a cubin is not a 64-bit cubin");
  return {load<std::uint8_t>(cubin, virtual_arch_byte)};
}

void relabel_cubin(std::string& cubin, Arch arch) {
  cubin[virtual_arch_byte] = static_cast<char>(std::min(virtual_arch(cubin), arch).number);
  cubin[real_arch_byte] = static_cast<char>(arch.number);
}

}  // namespace oldgpu
