#pragma once

#include <string>
#include <vector>

#include "retarget/modules.hpp"
#include "retarget/survey.hpp"

namespace oldgpu {

/// How a new wheel differs from its source.
struct WheelChanges {
  WheelName name;
  WheelHeaders metadata;
  Strings members;              ///< The binaries to rewrite.
  std::vector<SelfEdit> edits;  ///< With their placeholders bound.
};

/// Writes the new wheel to `file`, with a record of what was done. Members that do not change are
/// copied still compressed. Throws an input error if any member is damaged.
ModuleCounts repack(const SourceWheel& source, const WheelChanges& changes,
                    const RetargetGoal& goal, const fs::path& file);

/// Reads every member that the scan has not, and gives the RECORD rows of all, under their old
/// names. Throws an input error if one is damaged.
std::vector<RecordRow> check_members(const SourceWheel& source);

/// The SHA-256 of the wheel that this one was retargeted from; empty if it was not, or is no wheel.
std::string retargeted_from(const fs::path& wheel, const WheelName& name);

/// "relabel", "lower", or "relabel+lower"; empty if no module changed.
std::string method_of(const ModuleCounts& counts);

}  // namespace oldgpu
