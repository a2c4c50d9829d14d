#include "sys/lock.hpp"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>

#include <cerrno>
#include <thread>

namespace oldgpu {

Lock Lock::acquire(const fs::path& file, std::string_view what, Kind kind) {
  for (bool said = false;; said = true) {
    if (auto lock = try_acquire(file, kind)) return std::move(*lock);
    if (!said) spdlog::info("waiting for another oldgpu, which is busy with {}", what);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

std::optional<Lock> Lock::try_acquire(const fs::path& file, Kind kind) {
  std::error_code ignored;  // open gives the reason.
  fs::create_directories(file.parent_path(), ignored);
  Fd fd(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));  // NFS needs both to lock.
  if (fd.get() < 0) throw os_error(Fault::Environment, "write", file);
  if (flock(fd.get(), (kind == Kind::Shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0) {
    return Lock(std::move(fd));
  }
  if (errno == EWOULDBLOCK) return std::nullopt;
  throw os_error(Fault::Environment, "lock", file);
}

}  // namespace oldgpu
