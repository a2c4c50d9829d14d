#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/regex.hpp"
#include "base/version.hpp"
#include "catalog/finding.hpp"
#include "cuda/arch.hpp"

namespace oldgpu {

struct Fix {
  std::string kind;  ///< One of `fix_kinds`.
  std::string message;
  std::string command;

  bool operator==(const Fix&) const = default;
};

/// Cheapest first.
const Strings& fix_kinds();

struct Symptom {
  /// toolchains/knowledge/symptoms.yaml explains these.
  enum class Cause : std::uint8_t { Gpu, Build, Driver, Log };

  FindingCode code;
  Cause cause = Cause::Gpu;
  std::vector<Regex> patterns;
  std::string message;
  std::string target;  ///< The architecture that a build log was compiling for, if it says.
  std::vector<Fix> fixes;
};

/// The architectures in a range of a framework's official binaries.
struct OfficialBuild {
  Range version;
  Range cuda;
  Archs sm;
  std::optional<Version> cudnn;
};

struct Prebuilt {
  std::string name;
  Version cuda;
  Archs sm;
  Range python;
  std::optional<Version> glibc;
  bool linux_only = false;
  std::string warning;
  std::string command;
};

struct Framework {
  std::string name;
  std::string recipe;
  std::optional<Regex> signs;
  std::string package;  ///< As pip knows it.
  Strings aliases;
  Strings binaries;  ///< Folders in site-packages.
  std::string without_cudnn;
  Strings windows_variables;
  std::map<std::string, std::vector<std::pair<Version, Version>>> companions;
  std::vector<OfficialBuild> official;
  std::vector<Prebuilt> prebuilt;
};

class CatalogFolders;

/// What doctor knows beyond the planner's catalog.
struct Knowledge {
  static Knowledge load(const CatalogFolders& folders);

  std::map<std::string, std::vector<Regex>> clues;
  std::vector<Symptom> symptoms;
  std::vector<Framework> frameworks;
};

}  // namespace oldgpu
