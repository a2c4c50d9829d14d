#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "sys/file_bytes.hpp"

namespace oldgpu {

struct Section {
  std::string name;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// What the headers of an ELF or Windows program, library or object say.
struct Binary {
  bool is_elf = false;
  bool is_linked = true;  ///< A program or library, not an object.
  bool is_dynamic = false;
  std::vector<Section> sections;  ///< Only those of loaded data.
  Section symbols;                ///< ELF's symbols, or a DLL's export directory.
  Section symbol_names;
  std::uint32_t exports_address = 0;  ///< Where a DLL's export directory is loaded.
  std::string soname;
  Strings needed;
  Strings search_path;  ///< RPATH or RUNPATH.
  std::map<std::string, Version>
      symbol_needs;  ///< The newest version used of GLIBC, GLIBCXX and so on.
};

/// Whether a file that starts with these bytes may be a binary.
bool starts_like_binary(std::string_view start);

/// Nothing unless it is 64-bit little-endian ELF, or PE. Throws an input error if it is damaged.
std::optional<Binary> read_binary(const Bytes& bytes);
std::optional<Binary> read_elf(const Bytes& bytes);
std::optional<Binary> read_pe(const Bytes& bytes);

/// The symbols that a binary offers to others, each cut to `export_name_limit` letters. A DLL's
/// begin with the name that it was linked under.
Strings read_exports(const Bytes& bytes, const Binary& binary);
Strings read_elf_exports(const Bytes& bytes, const Binary& binary);
Strings read_pe_exports(const Bytes& bytes, const Binary& binary);
inline constexpr std::size_t export_name_limit = 64;

/// How many exports start with one of `prefixes`.
int count_exports(const Bytes& bytes, const Binary& binary, const Strings& prefixes);

}  // namespace oldgpu
