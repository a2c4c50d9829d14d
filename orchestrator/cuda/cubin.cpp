#include "cuda/cubin.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/elf_format.hpp"
#include "base/text.hpp"

namespace oldgpu {
namespace {

constexpr std::uint32_t symbols_section = 2;
constexpr std::uint32_t relocations_section = 4;
constexpr std::uint32_t plain_relocations_section = 9;
constexpr std::uint32_t attributes_section = 0x70000000;
constexpr std::uint8_t entry_flag = 0x10;  ///< In a symbol's `other`: the host can launch it.
constexpr std::uint64_t threads_limit = 1024;
constexpr std::size_t longest_name = 1024;  ///< A name that is cut cannot be demangled.

/// CUB's kernel to ask the driver about, and Thrust's that runs destructors.
bool is_empty_on_every_gpu(std::string_view kernel) {
  return contains(kernel, "11EmptyKernel") || contains(kernel, "23allocator_traits_detail5gozer");
}

/// One record of an `.nv.info` section.
struct Attribute {
  std::uint8_t format;
  std::uint8_t kind;
  std::uint16_t size;  ///< Of the data after it, in the sized format.
};
constexpr std::uint8_t sized_format = 4;
constexpr std::uint8_t most_threads_attribute = 0x05;
constexpr std::uint8_t required_threads_attribute = 0x10;
constexpr std::uint8_t registers_attribute = 0x2F;

/// A kernel is a code section. Its other sections name that one in their `info`.
class CubinReader {
 public:
  CubinReader(std::string_view bytes, const elf::Header& header)
      : whole_(bytes), bytes_(bytes), sections_(bytes_, header) {}

  Cubin read(Arch arch) {
    const auto& table = sections_.all();
    Cubin cubin{.is_empty = table.size() > 1};
    for (std::size_t i = 0; i < table.size(); ++i) {
      const std::string_view name = sections_.name(table[i], longest_name);
      if (name.starts_with(".text."))
        kernels_[i] = {.name = std::string(name.substr(6)), .registers = table[i].info >> 24};
      if (table[i].type == symbols_section) symbols_ = table[i];
      if (name.starts_with(".text.") || name.starts_with(".nv.global") ||
          name.starts_with(".nv.constant"))
        cubin.is_empty = false;
    }
    for (const elf::Section& section : table) {
      if (section.type == attributes_section) read_attributes(section);
      if (sections_.name(section, 11) == ".nv.shared." && kernels_.contains(section.info))
        kernels_[section.info].shared_bytes = section.size;
    }
    if (arch != Arch()) judge_bodies(arch);
    for (auto& [section, kernel] : kernels_) cubin.kernels.push_back(std::move(kernel));
    return cubin;
  }

 private:
  std::string_view contents(const elf::Section& section) {
    bytes_.require(section.offset, section.size);
    bytes_read_ += section.size;
    bytes_.require(0, bytes_read_);  // Sections that overlap could take for ever.
    return whole_.substr(section.offset, section.size);
  }

  /// Whether these relocations name the function of a failed assertion, and no other to call.
  bool only_asserts(const elf::Section& relocations) {
    const std::string_view data = contents(relocations);
    const std::size_t size = relocations.type == plain_relocations_section ? 16 : 24;
    bool asserts = false;
    for (std::size_t at = 0; at + size <= data.size(); at += size) {
      const auto target = symbol(load<std::uint32_t>(data, at + 12));
      if (target.section != 0 || symbols_.link >= sections_.all().size()) continue;
      const std::uint64_t name = sections_.all()[symbols_.link].offset + target.name;
      if (name > whole_.size() || !whole_.substr(name).starts_with("__assertfail")) return false;
      asserts = true;
    }
    return asserts;
  }

  /// With -G or -rdc, a device function has a section too.
  std::set<std::size_t> entry_sections() {
    std::set<std::size_t> sections;
    const std::string_view data = contents(symbols_);
    for (std::size_t at = 0; at + sizeof(elf::Symbol) <= data.size(); at += sizeof(elf::Symbol)) {
      const auto one = load<elf::Symbol>(data, at);
      if ((one.other & entry_flag) != 0) sections.insert(one.section);
    }
    return sections;
  }

  void judge_bodies(Arch arch) {
    std::set<std::size_t> asserting;
    for (const elf::Section& section : sections_.all()) {
      if ((section.type == plain_relocations_section || section.type == relocations_section) &&
          kernels_.contains(section.info) && only_asserts(section))
        asserting.insert(section.info);
    }
    const std::set<std::size_t> launched = entry_sections();
    for (auto& [section, kernel] : kernels_) {
      if (!launched.contains(section) || is_empty_on_every_gpu(kernel.name)) continue;
      kernel.body =
          judge_body(contents(sections_.all()[section]), arch, asserting.contains(section));
    }
  }

  elf::Symbol symbol(std::uint64_t index) const {
    return bytes_.read<elf::Symbol>(symbols_.offset + index * sizeof(elf::Symbol));
  }

  void read_attributes(const elf::Section& section) {
    const std::string_view data = contents(section);
    for (std::size_t at = 0; at + sizeof(Attribute) <= data.size();) {
      const auto attribute = load<Attribute>(data, at);
      at += sizeof(Attribute);
      if (attribute.format != sized_format) continue;
      note(attribute.kind, data.substr(at, attribute.size), section.info);
      at += attribute.size;
    }
  }

  void note(std::uint8_t kind, std::string_view value, std::size_t owner) {
    if (kind == registers_attribute) {
      const auto [index, count] = load<std::array<std::uint32_t, 2>>(value, 0);
      const auto kernel = kernels_.find(symbol(index).section);
      if (kernel != kernels_.end())
        kernel->second.registers = std::max<std::uint64_t>(kernel->second.registers, count);
    }
    if ((kind == most_threads_attribute || kind == required_threads_attribute) &&
        kernels_.contains(owner)) {
      std::uint64_t threads = 1;
      for (const std::uint32_t side : load<std::array<std::uint32_t, 3>>(value, 0))
        threads = std::min(threads * side, threads_limit);
      kernels_[owner].threads = threads;
    }
  }

  std::string_view whole_;
  MemoryBytes bytes_;
  elf::Sections sections_;
  elf::Section symbols_{};
  std::map<std::size_t, Kernel> kernels_;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace

Cubin read_cubin(std::string_view bytes, Arch arch) {
  if (!bytes.starts_with(elf::magic) || bytes.size() < sizeof(elf::Header)) return {};
  const auto header = load<elf::Header>(bytes, 0);
  return header.is_64_bit_little_endian() ? CubinReader(bytes, header).read(arch) : Cubin();
}

/// Up to CUDA 12 its ELF version is the toolkit's; from 13 on, and for Blackwell before that, it
/// has a newer ABI instead.
int toolkit_of_cubin(std::string_view start, Arch arch) {
  if (!start.starts_with(elf::magic) || start.size() < offsetof(elf::Header, entry)) return 0;
  if (start[offsetof(elf::Header, abi_version)] >= 8) return arch.number < 100 ? 130 : 128;
  const auto version = load<std::uint32_t>(start, offsetof(elf::Header, version));
  return version >= 30 && version < 130 ? static_cast<int>(version) : 0;
}

}  // namespace oldgpu
