#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/version.hpp"
#include "cuda/arch.hpp"

namespace oldgpu {

enum class System : std::uint8_t { Linux, Windows };
/// As tables and --os spell them, in the order of `System`.
const Strings& system_names();

/// One ready-made build of one version of a package, for one system.
struct ReadyMade {
  enum class Source : std::uint8_t {
    Measured,    ///< Its file was scanned.
    Inferred,    ///< A release before it and one after it were scanned, and they agree.
    Documented,  ///< Read in upstream's docs or build scripts.
    Unknown,     ///< It exists, and that is all that is known.
  };

  std::string distribution;  ///< What pip or conda is asked for.
  std::string spelling;      ///< The version as they spell it: 2.15.0.post1.
  Version version;
  std::string variant;  ///< Which of upstream's own indexes has it, such as cu126.
  System system = System::Linux;
  Source source = Source::Measured;

  std::optional<Version> cuda;  ///< Absent if it is for the CPU alone.
  Archs sm;                     ///< Its own code has cubins that run on these.
  std::optional<Arch> ptx;      ///< And PTX for this one and all after it.

  std::optional<Version> cudnn;      ///< The one that it carries or pins.
  std::optional<Range> takes_cudnn;  ///< Or else those that it can load.
  Range python;
  std::optional<Version> glibc;
  std::string install;  ///< What to do, where `pip install` is not it.

  /// "2.7.1+cu118"
  std::string label() const { return variant.empty() ? spelling : spelling + "+" + variant; }
};

/// "measured", "inferred", "docs" or "unknown".
const std::string& name_of(ReadyMade::Source source);

/// What upstream's docs say of some releases, and no scan can show.
struct ReleaseRule {
  Range version;
  Range cuda;
  Range sm;  ///< The GPUs that it concerns.
  std::optional<System> system;

  std::string refuse;  ///< Why they do not run there, whatever code they hold.
  std::string note;
  std::string extras;  ///< For pip, without the brackets.
  Strings with;        ///< More requirements to install; ${version} is the release's.
  std::optional<Range> takes_cudnn;
};

/// All that is known of one package's ready-made releases. docs/find.md describes the file.
struct ReleaseTable {
  std::string package;
  std::string checked;        ///< The day on which its releases were listed.
  std::string index;          ///< The address of upstream's own index, less the variant.
  std::string without_cudnn;  ///< How to do without cuDNN, if it can.
  Strings companions;  ///< They must come from the same index, so one command installs them too.
  std::vector<ReleaseRule> rules;
  std::vector<ReadyMade> releases;  ///< Newest first; of one version, the plainest build first.
  std::vector<ReadyMade> unknown;   ///< Those that exist, but were not scanned.

  /// The build that someone has installed. Without `cuda`, the one that plain pip gives. A version
  /// that the table lacks is taken to be like the nearest of its series. Null if there is none.
  const ReadyMade* installed(const Version& version, const std::optional<Version>& cuda,
                             System system) const;
};

class CatalogFolders;

/// Reads one file, and a short list of names if `package` is an alias. Nothing if there is no
/// table.
std::optional<ReleaseTable> load_release_table(const CatalogFolders& folders,
                                               const std::string& package);

/// As pip compares names. Throws an input error if it cannot be a package's.
std::string package_name(const std::string& text);

/// The numbers in 2.15.0.post1. Nothing for a pre-release.
std::optional<Version> release_version(const std::string& spelling);

}  // namespace oldgpu
