#include "build/custody.hpp"

#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include <chrono>
#include <fstream>
#include <optional>

#include "sys/disk.hpp"

namespace oldgpu {
namespace {

constexpr const char* custody_file = "custody";

/// Unlike the time of writing, no editor or `cp -p` can set this one back.
std::chrono::nanoseconds changed_at(const fs::path& path) {
  struct stat status{};
  lstat(path.c_str(), &status);
  return std::chrono::seconds(status.st_ctim.tv_sec) +
         std::chrono::nanoseconds(status.st_ctim.tv_nsec);
}

/// How long our own steps may have gone on writing after a note.
std::chrono::seconds grace_after(const std::string& note) {
  if (note == "ended") return {};
  return std::chrono::seconds(note == boot_id() ? 3 : 60);  // A kill, or else a power cut.
}

std::optional<fs::path> changed_after(std::chrono::nanoseconds time, const fs::path& root) {
  if (!fs::exists(root)) return std::nullopt;
  std::optional<fs::path> found;
  if (changed_at(root) > time) found = root;
  for (const auto& entry :
       fs::recursive_directory_iterator(root, fs::directory_options::skip_permission_denied)) {
    if (changed_at(entry.path()) <= time) continue;
    found = entry.path();
    if (!entry.is_directory()) break;
  }
  return found;
}

}  // namespace

void note_custody(const fs::path& folder, Custody custody) noexcept {
  std::ofstream(folder / custody_file) << (custody == Custody::Ended ? "ended" : boot_id());
}

void set_aside_if_changed(const fs::path& folder, const Strings& parts) {
  if (!fs::exists(folder / "done")) return;
  const fs::path note = folder / custody_file;
  const auto ours_until = changed_at(note) + grace_after(fs::exists(note) ? read_file(note) : "");
  for (const auto& part : parts) {
    const auto changed = changed_after(ours_until, folder / part);
    if (!changed) continue;
    fs::path aside;
    for (int number = 1; aside.empty() || fs::exists(aside); ++number)
      aside = fmt::format("{}.edited{}", folder.string(), number);
    fs::rename(folder, aside);
    spdlog::warn("{} was changed by hand, so the build starts from the pinned source again",
                 changed->lexically_relative(folder).string());
    spdlog::info("  the changed folder is now {}; to build your changes, use --source",
                 aside.string());
    return;
  }
}

}  // namespace oldgpu
