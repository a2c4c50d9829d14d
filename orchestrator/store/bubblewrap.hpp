#pragma once

#include "base/text.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// The start of a command line that runs with no network, no home folder and nothing to write in.
/// It has the host's programs and their libraries, but not its headers or what was installed by
/// hand.
Strings bubblewrap_arguments(const fs::path& helpers);

/// The same, ready for a command that may read `readable` and write in `writable`.
Strings confinement(const fs::path& helpers, const std::vector<fs::path>& readable,
                    const fs::path& writable);

}  // namespace oldgpu
