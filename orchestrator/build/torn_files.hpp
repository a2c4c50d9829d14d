#pragma once

#include "sys/files.hpp"

namespace oldgpu {

/// Backdates the files under `folders` that a step, begun at `started` and then cut off, may have
/// left half-written. make and setuptools take any file for whole if it is newer than its inputs;
/// this has them make it again. Nothing is removed, and what ninja has logged as finished stays.
void backdate_torn_files(const std::vector<fs::path>& folders, fs::file_time_type started);

}  // namespace oldgpu
