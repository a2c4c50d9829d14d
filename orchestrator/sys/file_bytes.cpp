#include "sys/file_bytes.hpp"

#include <unistd.h>

namespace oldgpu {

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

std::string tail_of(const fs::path& file, std::uint64_t count) {
  const FileBytes bytes(file);
  const std::uint64_t size = std::min(bytes.size(), count);
  return bytes.read(bytes.size() - size, size);
}

}  // namespace oldgpu
