#include <array>

#include "binary/binary.hpp"

namespace oldgpu {
namespace {

struct FileHeader {
  std::uint32_t signature;
  std::uint16_t machine;
  std::uint16_t section_count;
  std::array<std::uint32_t, 3> unused;
  std::uint16_t optional_header_size;
  std::uint16_t characteristics;
};

struct SectionHeader {
  std::array<char, 8> name;
  std::uint32_t virtual_size;
  std::uint32_t address;
  std::uint32_t size;
  std::uint32_t offset;
  std::array<std::uint32_t, 3> unused;
  std::uint32_t characteristics;
};

constexpr std::uint32_t pe_signature = 0x4550;
constexpr std::uint64_t header_pointer = 0x3C;
constexpr std::uint32_t executable_flag = 0x20000000;
constexpr std::size_t imports_limit = 4096;

std::uint64_t file_offset(const std::vector<SectionHeader>& sections, std::uint32_t address) {
  for (const SectionHeader& section : sections) {
    if (address >= section.address && address - section.address < section.size) {
      return std::uint64_t{section.offset} + (address - section.address);
    }
  }
  throw Error(Fault::Input, "its tables point outside the file");
}

struct Directory {
  std::uint32_t address;
  std::uint32_t size;
};

/// The first is of the exports, and the second of the imports.
Directory directory(std::string_view optional_header, std::size_t index) {
  constexpr std::uint16_t magic_64_bit = 0x20B;
  if (optional_header.size() < 2) return {};
  const std::size_t first = load<std::uint16_t>(optional_header, 0) == magic_64_bit ? 112 : 96;
  const std::size_t offset = first + index * sizeof(Directory);
  if (optional_header.size() < offset + sizeof(Directory)) return {};
  return load<Directory>(optional_header, offset);
}

Strings read_imports(const Bytes& bytes, std::uint32_t table,
                     const std::vector<SectionHeader>& sections) {
  constexpr std::uint64_t descriptor_size = 20;
  constexpr std::uint64_t name_field = 12;
  Strings names;
  while (table != 0 && names.size() < imports_limit) {
    const auto name = bytes.read<std::uint32_t>(file_offset(sections, table) +
                                                names.size() * descriptor_size + name_field);
    if (name == 0) break;
    names.push_back(bytes.read_name(file_offset(sections, name), 256));
  }
  return names;
}

}  // namespace

std::optional<Binary> read_pe(const Bytes& bytes) {
  // Plenty of data files start with "MZ" by chance; only the second signature makes it a program.
  if (bytes.size() < header_pointer + 4) return std::nullopt;
  const std::uint64_t start = bytes.read<std::uint32_t>(header_pointer);
  if (start > 1 << 16 || start + 4 > bytes.size() ||
      bytes.read<std::uint32_t>(start) != pe_signature)
    return std::nullopt;
  const auto header = bytes.read<FileHeader>(start);
  const std::string optional_header =
      bytes.read(start + sizeof(FileHeader), header.optional_header_size);

  Binary binary{.is_dynamic = true};
  std::vector<SectionHeader> sections;
  const std::uint64_t table = start + sizeof(FileHeader) + header.optional_header_size;
  for (std::uint64_t i = 0; i < header.section_count; ++i) {
    const auto& section =
        sections.emplace_back(bytes.read<SectionHeader>(table + i * sizeof(SectionHeader)));
    if (section.size == 0) continue;
    bytes.require(section.offset, section.size);
    if ((section.characteristics & executable_flag) != 0) continue;
    const std::string name(section.name.data(), section.name.size());
    binary.sections.push_back({name.substr(0, name.find('\0')), section.offset, section.size});
  }
  binary.needed = read_imports(bytes, directory(optional_header, 1).address, sections);
  if (const Directory exports = directory(optional_header, 0); exports.address != 0) {
    binary.symbols = {"", file_offset(sections, exports.address), exports.size};
    binary.exports_address = exports.address;
  }
  return binary;
}

Strings read_pe_exports(const Bytes& bytes, const Binary& binary) {
  constexpr std::uint64_t name_field = 12;
  constexpr std::uint64_t count_field = 24;
  constexpr std::uint64_t table_field = 32;
  if (binary.symbols.size == 0) return {};
  // Linkers keep the names within the directory.
  const std::string data = bytes.read(binary.symbols.offset, binary.symbols.size);
  const auto follow = [&](std::uint64_t field) -> std::uint64_t {
    return load<std::uint32_t>(data, field) - binary.exports_address;
  };
  const MemoryBytes names(data);
  Strings exports{names.read_name(follow(name_field), export_name_limit)};
  for (std::uint64_t i = 0; i < load<std::uint32_t>(data, count_field); ++i)
    exports.push_back(names.read_name(follow(follow(table_field) + 4 * i), export_name_limit));
  return exports;
}

}  // namespace oldgpu
