#pragma once

#include <cstdint>

namespace oldgpu {

struct GroupUsage {
  std::uint64_t resident_bytes = 0;
  double cpu_seconds = 0;  ///< Includes the members' finished children.
};

/// What the live members of a process group use now, read from /proc.
GroupUsage group_usage(int group);

}  // namespace oldgpu
