#pragma once

#include "sys/files.hpp"

namespace oldgpu {

enum class CutOff : std::uint8_t {
  ByKill,
  ByRestart,  ///< ninja's log may have reached the disk without the files that it names.
};

/// Backdates the files under `folders` that a step, begun at `started` and then cut off, may have
/// left half-written. make and setuptools take any file for whole if it is newer than its inputs;
/// this has them make it again. Nothing is removed, and after a kill what ninja has logged stays.
void backdate_torn_files(const std::vector<fs::path>& folders, fs::file_time_type started,
                         CutOff cut_off);

}  // namespace oldgpu
