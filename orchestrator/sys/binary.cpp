#include "sys/binary.hpp"

#include <unistd.h>

namespace oldgpu {

bool starts_like_binary(std::string_view start) {
  return start.starts_with("\177ELF") || start.starts_with("MZ");
}

std::optional<Binary> read_binary(const Bytes& bytes) {
  const std::string start = bytes.read(0, std::min<std::uint64_t>(bytes.size(), 4));
  if (!starts_like_binary(start)) return std::nullopt;
  return start.starts_with("MZ") ? read_pe(bytes) : read_elf(bytes);
}

FileBytes::FileBytes(const fs::path& path)
    : path_(path), fd_(open_to_read(path)), size_(fs::file_size(path)) {}

std::string FileBytes::fetch(std::uint64_t offset, std::uint64_t count) const {
  std::string data(count, '\0');
  for (std::uint64_t done = 0; done < count;) {
    const ssize_t got =
        pread(fd_.get(), &data[done], count - done, static_cast<off_t>(offset + done));
    if (got <= 0) throw os_error(Fault::Input, "read", path_);
    done += static_cast<std::uint64_t>(got);
  }
  return data;
}

}  // namespace oldgpu
