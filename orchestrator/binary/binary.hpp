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
  bool is_dynamic = false;
  std::vector<Section> sections;  ///< Only those of loaded data.
  Section symbols;                ///< ELF's dynamic symbols, and their names.
  Section symbol_names;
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

/// How many of the symbols that an ELF library defines start with one of `prefixes`.
int count_exports(const Bytes& bytes, const Binary& binary, const Strings& prefixes);

}  // namespace oldgpu
