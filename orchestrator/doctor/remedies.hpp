#pragma once

#include <optional>
#include <vector>

#include "doctor/situation.hpp"
#include "plan/resolve.hpp"

namespace oldgpu {

/// Finds fixes for a set of GPUs. Each `oldgpu build` that it suggests has been planned.
class Remedies {
 public:
  Remedies(const Situation& situation, Archs targets, const Catalog& catalog);

  /// Ways to a build of the framework that works: a setting, a ready-made one, a driver, or oldgpu.
  std::vector<Fix> other_builds(const std::vector<Finding>& findings) const;
  Fix right_driver() const;
  /// For someone with a dropped GPU and no framework yet.
  std::vector<Fix> first_steps(const Knowledge& knowledge) const;

  static Fix only_working_gpus(const std::vector<Gpu>& gpus, const Archs& working, bool on_windows);
  static Fix let_oldgpu_build();

 private:
  std::optional<Fix> prebuilt(const Framework& framework, const std::optional<Version>& driver,
                              bool old_glibc) const;
  std::optional<Fix> build(const Framework& framework, const Strings& companions) const;
  std::string windows_instructions(const Framework& framework, const Plan& plan) const;
  std::optional<Version> last_driver() const;
  bool can_upgrade_driver() const;

  const Situation* situation_;
  Archs targets_;
  const Catalog* catalog_;
  std::optional<Version> driver_;  ///< Absent if it is unknown or has to go anyway.
};

}  // namespace oldgpu
