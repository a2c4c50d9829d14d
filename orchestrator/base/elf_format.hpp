#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/bytes.hpp"

/// The 64-bit ELF format, of programs and of cubins. Windows has no <elf.h>.
namespace oldgpu::elf {

struct Header {
  std::array<char, 4> magic;
  std::uint8_t word_size;   ///< 2 is 64 bits.
  std::uint8_t byte_order;  ///< 1 is little-endian.
  std::array<char, 2> unused;
  std::uint8_t abi_version;
  std::array<char, 7> padding;
  std::uint16_t type;
  std::uint16_t machine;
  std::uint32_t version;
  std::uint64_t entry;
  std::uint64_t segments;
  std::uint64_t sections;
  std::uint32_t flags;
  std::uint16_t header_size;
  std::uint16_t segment_size;
  std::uint16_t segment_count;
  std::uint16_t section_size;
  std::uint16_t section_count;
  std::uint16_t names_section;

  bool is_64_bit_little_endian() const { return word_size == 2 && byte_order == 1; }
};

struct Section {
  std::uint32_t name;
  std::uint32_t type;
  std::uint64_t flags;
  std::uint64_t address;
  std::uint64_t offset;
  std::uint64_t size;
  std::uint32_t link;
  std::uint32_t info;
  std::uint64_t alignment;
  std::uint64_t entry_size;
};

struct Segment {
  std::uint32_t type;
  std::uint32_t flags;
  std::uint64_t offset;
  std::uint64_t address;
  std::uint64_t physical_address;
  std::uint64_t size;
  std::uint64_t memory_size;
  std::uint64_t alignment;
};

struct Symbol {
  std::uint32_t name;
  std::uint8_t info;  ///< Its high half is 0 for a local symbol.
  std::uint8_t other;
  std::uint16_t section;  ///< 0 if it is not defined here.
  std::uint64_t value;
  std::uint64_t size;
};

inline constexpr std::string_view magic = "\177ELF";
inline constexpr std::uint16_t object_file = 1;
inline constexpr std::uint16_t cuda_machine = 190;
inline constexpr std::uint32_t load_segment = 1;
inline constexpr std::uint32_t dynamic_segment = 2;

template <typename T>
std::vector<T> read_table(const Bytes& bytes, std::uint64_t offset, std::uint64_t count) {
  bytes.require(0, count);  // So that the product cannot overflow.
  const std::string data = bytes.read(offset, count * sizeof(T));
  std::vector<T> table(count);
  for (std::uint64_t i = 0; i < count; ++i) table[i] = load<T>(data, i * sizeof(T));
  return table;
}

/// The section headers and their names. Throws an input error if they are damaged.
class Sections {
 public:
  Sections(const Bytes& bytes, const Header& header) {
    if (header.sections == 0) return;
    // Counts too large for the file header are kept in the first section's.
    const auto first = bytes.read<Section>(header.sections);
    table_ = read_table<Section>(bytes, header.sections,
                                 header.section_count != 0 ? header.section_count : first.size);
    const std::size_t index = header.names_section != 0xFFFF ? header.names_section : first.link;
    if (index >= table_.size()) throw Error(Fault::Input, "its section names are missing");
    names_ = bytes.read(table_[index].offset, table_[index].size);
  }

  const std::vector<Section>& all() const { return table_; }
  std::string_view name(const Section& section, std::size_t longest) const {
    if (section.name >= names_.size()) throw Error(Fault::Input, "a section's name is missing");
    const auto rest = std::string_view(names_).substr(section.name, longest);
    return rest.substr(0, rest.find('\0'));
  }

 private:
  std::vector<Section> table_;
  std::string names_;
};

}  // namespace oldgpu::elf
