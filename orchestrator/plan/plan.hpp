#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "catalog/recipe.hpp"
#include "catalog/toolchains.hpp"

namespace oldgpu {

struct Omission {
  std::string feature;
  std::string because;
};

/// One recipe with every choice made. Only paths and the job count are still ${placeholders}.
struct Build {
  std::string recipe;
  Version version;
  std::map<std::string, std::string> options;
  /// The plan's local version, then each option that is not the default, here or in `depends`.
  std::string local_version;
  Level evidence = Level::Planned;
  Strings evidence_notes;
  bool can_add_evidence = false;  ///< It has a pinned origin and the default options.
  bool is_own_project = false;    ///< Its recipe is in no catalog, so it has no evidence to give.
  Strings depends;                ///< Recipes that come earlier in the plan, direct or not.

  Origin source;
  Strings other_origins;  ///< To try, in order, if `source` cannot be fetched.
  std::vector<Patch> patches;
  Tree tools;
  Tree libraries;
  std::map<std::string, std::string> env;
  std::vector<Step> steps;
  std::map<std::string, CatalogFile> step_scripts;

  Artifact artifact;
  std::vector<Check> checks;
  Strings check_packages;
  std::map<std::string, CatalogFile> check_scripts;
  std::vector<Omission> without;
  Strings limits;
  Resources resources;
};

struct Toolchain {
  Version cuda;
  Version gcc;
  std::optional<Version> cudnn;
  std::optional<Version> python;
  Version oldest_driver;
  Version oldest_glibc;
  bool is_lowered = false;  ///< NVIDIA's own nvcc of this version refuses a target.

  Origin toolkit;
  Strings other_toolkit_origins;
  /// Set if the toolkit is one that this machine has; its one piece is then that folder.
  std::optional<std::filesystem::path> installed_toolkit;
  Tree compiler;
  Origin cudnn_origin;
  std::vector<RuntimeWheel> wheels;
  OpenedNames opens;
  std::vector<Build> additions;  ///< In order. What each leaves in ${out} lies over the toolkit.
};

/// The one contract between deciding and doing.
struct Plan {
  Archs targets;
  std::optional<Version> driver;
  Toolchain toolchain;
  std::vector<Build> builds;  ///< In the order of building.
  Common common;
  Strings reasons;         ///< One sentence for each choice.
  std::string if_lowered;  ///< What newer releases the lowered toolchain would build.
  /// It comes from a lock file, holds code that the catalog does not, and nobody vouched for it.
  bool is_foreign = false;

  /// "cu118.sm35": tells artifacts for different targets apart.
  std::string local_version() const;
  /// nvcc's flags for a real cubin for each target.
  Strings gencode_flags() const;
  /// All that the plan installs or unpacks.
  std::vector<const Tree*> trees() const;
  std::vector<Tree*> trees();
  /// The probe, as a build of its own with this toolchain and these targets.
  Build probe() const;
  std::string probe_name() const { return "oldgpu-probe-" + local_version(); }
};

}  // namespace oldgpu
