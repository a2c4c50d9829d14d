#pragma once

#include "base/bytes.hpp"
#include "sys/files.hpp"

namespace oldgpu {

class FileBytes : public Bytes {
 public:
  explicit FileBytes(const fs::path& path);
  std::uint64_t size() const override { return size_; }

 private:
  std::string fetch(std::uint64_t offset, std::uint64_t count) const override;

  fs::path path_;
  Fd fd_;
  std::uint64_t size_;
};

/// Up to `count` bytes from the end of a file.
std::string tail_of(const fs::path& file, std::uint64_t count);

}  // namespace oldgpu
