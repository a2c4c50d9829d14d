// Read by hand, not with libelf, because the bytes may be the few parts kept of a stream.

#include <algorithm>

#include "base/elf_format.hpp"
#include "binary/binary.hpp"

namespace oldgpu {
namespace {

constexpr std::size_t needs_limit = 4096;

enum SectionType : std::uint8_t { Unused = 0, Contents = 1, Symbols = 2, Zeros = 8, Exports = 11 };
constexpr std::uint64_t loaded_flag = 2;
constexpr std::uint64_t code_flag = 4;

struct DynamicEntry {
  std::uint64_t tag;
  std::uint64_t value;
};
constexpr std::uint64_t needed_tag = 1;
constexpr std::uint64_t strings_tag = 5;
constexpr std::uint64_t soname_tag = 14;
constexpr std::uint64_t rpath_tag = 15;
constexpr std::uint64_t runpath_tag = 29;
constexpr std::uint64_t version_needs_tag = 0x6FFFFFFE;

struct NeededLibrary {
  std::uint16_t version;
  std::uint16_t count;
  std::uint32_t file;
  std::uint32_t first;
  std::uint32_t next;
};
struct NeededVersion {
  std::uint32_t hash;
  std::uint32_t flags;
  std::uint32_t name;
  std::uint32_t next;
};

void read_sections(const Bytes& bytes, const elf::Header& header, Binary& binary) {
  const elf::Sections sections(bytes, header);
  const auto& table = sections.all();
  for (const elf::Section& entry : table) {
    if (entry.type == Zeros || entry.type == Unused) continue;
    bytes.require(entry.offset, entry.size);
    if (entry.type == Contents && (entry.flags & (loaded_flag | code_flag)) == loaded_flag)
      binary.sections.push_back({std::string(sections.name(entry, 64)), entry.offset, entry.size});
    if (entry.type == (binary.is_linked ? Exports : Symbols) && entry.link < table.size()) {
      binary.symbols = {"", entry.offset, entry.size};
      binary.symbol_names = {"", table[entry.link].offset, table[entry.link].size};
    }
  }
}

/// A large framework's names are longer than any table that is read at once.
std::string read_names(const Bytes& bytes, const Section& section) {
  constexpr std::uint64_t part = 16 << 20;
  bytes.require(section.offset, section.size);
  if (section.size > 32 * part) throw Error(Fault::Input, "a table claims {} bytes", section.size);
  std::string names;
  names.reserve(section.size);
  while (names.size() < section.size)
    names += bytes.read(section.offset + names.size(), std::min(part, section.size - names.size()));
  return names;
}

class DynamicReader {
 public:
  DynamicReader(const Bytes& bytes, std::vector<elf::Segment> segments)
      : bytes_(&bytes), segments_(std::move(segments)) {}

  void read_into(Binary& binary) {
    for (const elf::Segment& segment : segments_) {
      if (segment.type != elf::dynamic_segment) continue;
      for (const auto& entry : elf::read_table<DynamicEntry>(*bytes_, segment.offset,
                                                             segment.size / sizeof(DynamicEntry))) {
        if (entry.tag == 0 || tags_.size() == needs_limit) break;
        tags_.emplace(entry.tag, entry.value);
      }
    }
    if (!tags_.contains(strings_tag)) return;
    binary.is_dynamic = true;
    strings_ = file_offset(tags_.find(strings_tag)->second);
    for (const auto& [tag, value] : tags_) {
      if (tag == needed_tag) binary.needed.push_back(text(value));
      if (tag == soname_tag) binary.soname = text(value);
      if (tag == rpath_tag || tag == runpath_tag) binary.search_path = split(text(value), ":");
      if (tag == version_needs_tag) read_version_needs(file_offset(value), binary);
    }
  }

 private:
  std::uint64_t file_offset(std::uint64_t address) const {
    for (const elf::Segment& segment : segments_) {
      if (segment.type == elf::load_segment && address >= segment.address &&
          address - segment.address < segment.size) {
        return segment.offset + (address - segment.address);
      }
    }
    throw Error(Fault::Input, "its dynamic section points outside the file");
  }

  std::string text(std::uint64_t index) const { return bytes_->read_name(strings_ + index); }

  void read_version_needs(std::uint64_t offset, Binary& binary) {
    while (++needs_read_ < needs_limit) {
      const auto library = bytes_->read<NeededLibrary>(offset);
      std::uint64_t position = offset + library.first;
      for (int i = 0; i < library.count && ++needs_read_ < needs_limit; ++i) {
        const auto need = bytes_->read<NeededVersion>(position);
        position += need.next;
        const std::string name = text(need.name);
        const auto underscore = name.rfind('_');
        const auto version = Version::try_parse(name.substr(underscore + 1));
        if (!version || underscore == std::string::npos) continue;
        Version& newest = binary.symbol_needs[name.substr(0, underscore)];
        newest = std::max(*version, newest);
      }
      if (library.next == 0) return;
      offset += library.next;
    }
  }

  const Bytes* bytes_;
  std::vector<elf::Segment> segments_;
  std::multimap<std::uint64_t, std::uint64_t> tags_;
  std::uint64_t strings_ = 0;
  std::size_t needs_read_ = 0;
};

}  // namespace

std::optional<Binary> read_elf(const Bytes& bytes) {
  const auto start = bytes.read(0, 16);
  if (start[4] != 2 || start[5] != 1) return std::nullopt;
  const auto header = bytes.read<elf::Header>(0);
  if (header.machine == elf::cuda_machine) return std::nullopt;  // A bare cubin has no fatbins.

  Binary binary{.is_elf = true, .is_linked = header.type != elf::object_file};
  read_sections(bytes, header, binary);
  const auto segments = elf::read_table<elf::Segment>(bytes, header.segments, header.segment_count);
  for (const elf::Segment& segment : segments) {
    if (segment.type != elf::load_segment || segment.size == 0) continue;
    bytes.require(segment.offset, segment.size);
    // With its section headers stripped, a file's fatbins may be anywhere that is loaded.
    if (header.sections == 0) binary.sections.push_back({"", segment.offset, segment.size});
  }
  DynamicReader(bytes, segments).read_into(binary);
  return binary;
}

Strings read_elf_exports(const Bytes& bytes, const Binary& binary) {
  const std::string names = read_names(bytes, binary.symbol_names);
  Strings exports;
  for (const auto& symbol : elf::read_table<elf::Symbol>(
           bytes, binary.symbols.offset, binary.symbols.size / sizeof(elf::Symbol))) {
    if (symbol.section != 0 && symbol.info >> 4 != 0 && symbol.name < names.size())
      exports.push_back(MemoryBytes(names).read_name(symbol.name, export_name_limit));
  }
  return exports;
}

}  // namespace oldgpu
