#pragma once

#include "base/text.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// The entries in which two archives differ, as ARCHIVE/ENTRY. Empty only if their bytes are equal.
Strings differing_files(const fs::path& first, const fs::path& second);

}  // namespace oldgpu
