#include "binary/binary.hpp"

namespace oldgpu {

bool starts_like_binary(std::string_view start) {
  return start.starts_with("\177ELF") || start.starts_with("MZ");
}

std::optional<Binary> read_binary(const Bytes& bytes) {
  const std::string start = bytes.read(0, std::min<std::uint64_t>(bytes.size(), 4));
  if (!starts_like_binary(start)) return std::nullopt;
  return start.starts_with("MZ") ? read_pe(bytes) : read_elf(bytes);
}

}  // namespace oldgpu
