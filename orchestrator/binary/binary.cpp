#include "binary/binary.hpp"

#include <algorithm>

namespace oldgpu {

bool starts_like_binary(std::string_view start) {
  return start.starts_with("\177ELF") || start.starts_with("MZ");
}

std::optional<Binary> read_binary(const Bytes& bytes) {
  const std::string start = bytes.read(0, std::min<std::uint64_t>(bytes.size(), 4));
  if (!starts_like_binary(start)) return std::nullopt;
  return start.starts_with("MZ") ? read_pe(bytes) : read_elf(bytes);
}

Strings read_exports(const Bytes& bytes, const Binary& binary) {
  return binary.is_elf ? read_elf_exports(bytes, binary) : read_pe_exports(bytes, binary);
}

int count_exports(const Bytes& bytes, const Binary& binary, const Strings& prefixes) {
  return static_cast<int>(std::ranges::count_if(read_exports(bytes, binary), [&](const auto& name) {
    return std::ranges::any_of(prefixes,
                               [&](const auto& start) { return name.starts_with(start); });
  }));
}

}  // namespace oldgpu
