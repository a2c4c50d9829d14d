#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cuda/fatbin_entry.hpp"

namespace oldgpu {

/// One entry of a fatbin, as a view of its bytes.
struct PackedEntry {
  EntryHeader header;
  std::string_view header_bytes;  ///< With the source's name and the assembler's options.
  std::string_view payload;
};

/// An entry to write.
struct FatbinEntry {
  /// Throws an input error if the payload is damaged.
  explicit FatbinEntry(const PackedEntry& packed);

  EntryHeader header;  ///< The writer sets its sizes and its compression.
  std::string header_bytes;
  std::string code;
};

/// `fatbin` must be one whole fatbin. Throws an input error if it is damaged.
std::vector<PackedEntry> read_entries(std::string_view fatbin);

/// A fatbin of exactly `size` bytes, so that nothing around it moves. The spare room is zeros at
/// the end of its last payload. Nothing if the entries do not fit even when compressed.
std::optional<std::string> write_fatbin(const std::vector<FatbinEntry>& entries,
                                        std::uint64_t size);

/// The architecture that a cubin's source was compiled for, which host code can ask for.
/// Throws an input error unless it is a Kepler-era cubin.
Arch virtual_arch(std::string_view cubin);
/// Gives a cubin the header that the assembler would have given it for `arch`.
void relabel_cubin(std::string& cubin, Arch arch);

}  // namespace oldgpu
