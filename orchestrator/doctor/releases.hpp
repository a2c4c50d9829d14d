#pragma once

#include <optional>

#include "doctor/case.hpp"

namespace oldgpu {

/// Fills in what its makers' build of that release holds, where the user did not say.
void look_up_release(Program& program, const Case& context);

/// Whether the newest release of the program at fault has no build for the architecture.
bool newest_release_lacks(Arch arch, const Case& context);

/// The newest ready-made release that keeps to the program's pin, and runs on every card with
/// `driver`, or else with the last driver for them.
std::optional<Fix> ready_made(const Program& program, const Case& context,
                              const std::optional<Version>& driver);

/// The same for an sm_35 card, from the newest wheel for sm_37.
std::optional<Fix> retargeted(const Program& program, const Case& context,
                              const std::optional<Version>& driver);

}  // namespace oldgpu
