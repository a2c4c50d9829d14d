#pragma once

#include <cstdint>

#include "base/text.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// Tells oldgpu's own changes to a build's folder from those that someone made between two runs.

enum class Custody : std::uint8_t { Held, Ended };

/// Records that all changes up to now are ours. It never fails: a note that is missing or old only
/// makes the next run start from the source.
void note_custody(const fs::path& folder, Custody custody) noexcept;

/// If anything in those parts of `folder` changed after the last note, renames the folder and says
/// so.
void set_aside_if_changed(const fs::path& folder, const Strings& parts);

}  // namespace oldgpu
