// Read by hand, not with libelf, because the bytes may be the few parts kept of a stream.

#include <elf.h>

#include <algorithm>

#include "binary/binary.hpp"

namespace oldgpu {
namespace {

constexpr std::size_t needs_limit = 4096;

template <typename T>
std::vector<T> read_table(const Bytes& bytes, std::uint64_t offset, std::uint64_t count) {
  bytes.require(0, count);  // So that the product cannot overflow.
  const std::string data = bytes.read(offset, count * sizeof(T));
  std::vector<T> table(count);
  for (std::uint64_t i = 0; i < count; ++i) table[i] = load<T>(data, i * sizeof(T));
  return table;
}

void read_sections(const Bytes& bytes, const Elf64_Ehdr& header, Binary& binary) {
  if (header.e_shoff == 0) return;
  // Counts too large for the file header are kept in the first section's.
  const auto first = bytes.read<Elf64_Shdr>(header.e_shoff);
  const auto table = read_table<Elf64_Shdr>(bytes, header.e_shoff,
                                            header.e_shnum != 0 ? header.e_shnum : first.sh_size);
  const std::size_t names_index =
      header.e_shstrndx != SHN_XINDEX ? header.e_shstrndx : first.sh_link;
  if (names_index >= table.size()) throw Error(Fault::Input, "its section names are missing");
  const std::string name_data =
      bytes.read(table[names_index].sh_offset, table[names_index].sh_size);
  const MemoryBytes names(name_data);

  for (const Elf64_Shdr& entry : table) {
    if (entry.sh_type == SHT_NOBITS || entry.sh_type == SHT_NULL) continue;
    bytes.require(entry.sh_offset, entry.sh_size);
    const bool is_data = entry.sh_type == SHT_PROGBITS &&
                         (entry.sh_flags & (SHF_ALLOC | SHF_EXECINSTR)) == SHF_ALLOC;
    if (is_data)
      binary.sections.push_back(
          {names.read_name(entry.sh_name, 64), entry.sh_offset, entry.sh_size});
    if (entry.sh_type == SHT_DYNSYM && entry.sh_link < table.size()) {
      binary.symbols = {"", entry.sh_offset, entry.sh_size};
      binary.symbol_names = {"", table[entry.sh_link].sh_offset, table[entry.sh_link].sh_size};
    }
  }
}

class DynamicReader {
 public:
  DynamicReader(const Bytes& bytes, std::vector<Elf64_Phdr> segments)
      : bytes_(&bytes), segments_(std::move(segments)) {}

  void read_into(Binary& binary) {
    for (const Elf64_Phdr& segment : segments_) {
      if (segment.p_type != PT_DYNAMIC) continue;
      for (const auto& entry :
           read_table<Elf64_Dyn>(*bytes_, segment.p_offset, segment.p_filesz / sizeof(Elf64_Dyn))) {
        if (entry.d_tag == DT_NULL || tags_.size() == needs_limit) break;
        tags_.emplace(entry.d_tag, entry.d_un.d_val);
      }
    }
    if (!tags_.contains(DT_STRTAB)) return;
    binary.is_dynamic = true;
    strings_ = file_offset(tags_.find(DT_STRTAB)->second);
    for (const auto& [tag, value] : tags_) {
      if (tag == DT_NEEDED) binary.needed.push_back(text(value));
      if (tag == DT_SONAME) binary.soname = text(value);
      if (tag == DT_RPATH || tag == DT_RUNPATH) binary.search_path = split(text(value), ":");
      if (tag == DT_VERNEED) read_version_needs(file_offset(value), binary);
    }
  }

 private:
  std::uint64_t file_offset(std::uint64_t address) const {
    for (const Elf64_Phdr& segment : segments_) {
      if (segment.p_type == PT_LOAD && address >= segment.p_vaddr &&
          address - segment.p_vaddr < segment.p_filesz) {
        return segment.p_offset + (address - segment.p_vaddr);
      }
    }
    throw Error(Fault::Input, "its dynamic section points outside the file");
  }

  std::string text(std::uint64_t index) const { return bytes_->read_name(strings_ + index); }

  void read_version_needs(std::uint64_t offset, Binary& binary) {
    while (++needs_read_ < needs_limit) {
      const auto library = bytes_->read<Elf64_Verneed>(offset);
      std::uint64_t position = offset + library.vn_aux;
      for (int i = 0; i < library.vn_cnt && ++needs_read_ < needs_limit; ++i) {
        const auto need = bytes_->read<Elf64_Vernaux>(position);
        position += need.vna_next;
        const std::string name = text(need.vna_name);
        const auto underscore = name.rfind('_');
        const auto version = Version::try_parse(name.substr(underscore + 1));
        if (!version || underscore == std::string::npos) continue;
        Version& newest = binary.symbol_needs[name.substr(0, underscore)];
        newest = std::max(*version, newest);
      }
      if (library.vn_next == 0) return;
      offset += library.vn_next;
    }
  }

  const Bytes* bytes_;
  std::vector<Elf64_Phdr> segments_;
  std::multimap<Elf64_Sxword, std::uint64_t> tags_;
  std::uint64_t strings_ = 0;
  std::size_t needs_read_ = 0;
};

}  // namespace

std::optional<Binary> read_elf(const Bytes& bytes) {
  const std::string ident = bytes.read(0, EI_NIDENT);
  if (ident[EI_CLASS] != ELFCLASS64 || ident[EI_DATA] != ELFDATA2LSB) return std::nullopt;
  const auto header = bytes.read<Elf64_Ehdr>(0);
  constexpr Elf64_Half cuda_machine = 190;  // A bare cubin, which has no fatbins.
  if (header.e_machine == cuda_machine) return std::nullopt;

  Binary binary{.is_elf = true};
  read_sections(bytes, header, binary);
  const auto segments = read_table<Elf64_Phdr>(bytes, header.e_phoff, header.e_phnum);
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type != PT_LOAD || segment.p_filesz == 0) continue;
    bytes.require(segment.p_offset, segment.p_filesz);
    // With its section headers stripped, a file's fatbins may be anywhere that is loaded.
    if (header.e_shoff == 0) binary.sections.push_back({"", segment.p_offset, segment.p_filesz});
  }
  DynamicReader(bytes, segments).read_into(binary);
  return binary;
}

int count_exports(const Bytes& bytes, const Binary& binary, const Strings& prefixes) {
  const std::string names = bytes.read(binary.symbol_names.offset, binary.symbol_names.size);
  int count = 0;
  for (const auto& symbol : read_table<Elf64_Sym>(bytes, binary.symbols.offset,
                                                  binary.symbols.size / sizeof(Elf64_Sym))) {
    if (symbol.st_shndx == SHN_UNDEF || symbol.st_name >= names.size()) continue;
    const std::string_view name = std::string_view(names).substr(symbol.st_name);
    if (std::ranges::any_of(prefixes, [&](const auto& prefix) { return name.starts_with(prefix); }))
      ++count;
  }
  return count;
}

}  // namespace oldgpu
