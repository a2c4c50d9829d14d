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
  throw Error(Fault::Input, "its imports point outside the file");
}

Strings read_imports(const Bytes& bytes, std::string_view optional_header,
                     const std::vector<SectionHeader>& sections) {
  constexpr std::uint16_t magic_64_bit = 0x20B;
  constexpr std::uint64_t descriptor_size = 20;
  constexpr std::uint64_t name_field = 12;
  if (optional_header.size() < 2) return {};
  const std::size_t directory = load<std::uint16_t>(optional_header, 0) == magic_64_bit ? 120 : 104;
  const auto table =
      optional_header.size() >= directory + 4 ? load<std::uint32_t>(optional_header, directory) : 0;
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
  binary.needed = read_imports(bytes, optional_header, sections);
  return binary;
}

}  // namespace oldgpu
