#include "cuda/drivers.hpp"

namespace oldgpu {
namespace {

/// From this major version on, a driver loads the cubins of every minor one.
constexpr int first_compatible_major = 11;

const DriverRelease* release_of(const std::vector<DriverRelease>& releases, const Version& driver) {
  const DriverRelease* found = nullptr;
  for (const DriverRelease& release : releases) {
    if (release.driver[0] <= driver[0]) found = &release;
  }
  return found;
}

}  // namespace

int as_number(const Version& version) {
  return std::min(version[0], 99) * 10 + std::min(version[1], 9);
}

Version from_number(int number) { return Version(fmt::format("{}.{}", number / 10, number % 10)); }

Device Drivers::device(Arch arch, const std::optional<Version>& driver) const {
  Device device{.arch = arch, .driver = driver};
  // Of a driver newer than the table, all that is known is that it loads what the table has.
  if (!driver || releases.empty() || (*driver)[0] > releases.back().driver[0]) return device;
  const DriverRelease* release = release_of(releases, *driver);
  device.newest_ptx = release != nullptr ? as_number(release->ptx) : 0;
  device.newest_toolkit = release != nullptr ? as_number(release->cuda) : 0;
  if (device.newest_toolkit >= first_compatible_major * 10)
    device.newest_toolkit = device.newest_toolkit / 10 * 10 + 9;
  return device;
}

std::optional<Version> Drivers::cuda_of(const Version& driver) const {
  const DriverRelease* release = release_of(releases, driver);
  return release != nullptr ? std::optional(release->cuda) : std::nullopt;
}

std::optional<Version> Drivers::oldest_for(const Version& cuda) const {
  for (const DriverRelease& release : releases) {
    if (release.cuda[0] != cuda[0]) continue;
    if (cuda[0] >= first_compatible_major || release.cuda[1] >= cuda[1]) return release.driver;
  }
  return std::nullopt;
}

}  // namespace oldgpu
