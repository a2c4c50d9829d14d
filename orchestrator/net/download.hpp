#pragma once

#include <chrono>
#include <string>

#include "sys/files.hpp"

namespace oldgpu {

struct Patience {
  int attempts = 4;  ///< Counted since the last one that brought new bytes.
  std::chrono::milliseconds first_pause{1000};
  std::chrono::seconds stall{60};

  std::chrono::milliseconds pause_after(int failures) const {
    return first_pause * (1 << (failures - 1));
  }
};

/// Whether a server that gave this HTTP status is worth asking again.
inline bool status_may_pass(long status) { return status == 408 || status == 429 || status >= 500; }

/// Fetches `url` into `file`, going on from what `file` already holds, and tries again after
/// faults that may pass. Honours the usual proxy variables. Throws a download error.
void download(const std::string& url, const fs::path& file, const Patience& patience = {});

/// This machine's bundle of certificate authorities, or an empty path. The libraries' built-in
/// paths belong to the machine that they were built on.
fs::path certificate_bundle();

}  // namespace oldgpu
