#pragma once

#include <optional>

#include "sys/files.hpp"

namespace oldgpu {

/// An advisory lock that the kernel drops when the process dies, so none is ever stale.
class Lock {
 public:
  enum class Kind : std::uint8_t { Shared, Exclusive };

  /// Waits for the lock. If it has to wait, it logs that another oldgpu is busy with `what`.
  static Lock acquire(const fs::path& file, std::string_view what, Kind kind = Kind::Exclusive);
  static std::optional<Lock> try_acquire(const fs::path& file, Kind kind = Kind::Exclusive);

 private:
  explicit Lock(Fd fd) : fd_(std::move(fd)) {}
  Fd fd_;
};

}  // namespace oldgpu
