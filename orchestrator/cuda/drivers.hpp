#pragma once

#include <optional>
#include <vector>

#include "cuda/coverage.hpp"

namespace oldgpu {

struct DriverRelease {
  Version cuda;
  Version driver;
  Version ptx;
};

/// Which drivers load what. Drivers are compared by branch, so Windows numbers work too.
struct Drivers {
  std::vector<DriverRelease> releases;  ///< Oldest first.

  Device device(Arch arch, const std::optional<Version>& driver) const;
  /// The newest CUDA release that the driver came with.
  std::optional<Version> cuda_of(const Version& driver) const;
  /// The oldest driver that loads cubins from that release.
  std::optional<Version> oldest_for(const Version& cuda) const;
};

/// 11.8 as 118, the way fatbins store versions, and back.
int as_number(const Version& version);
Version from_number(int number);

}  // namespace oldgpu
