#pragma once

#include <string>
#include <vector>

#include "base/text.hpp"
#include "cuda/arch.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// What tells one build from another that cannot take its place.
struct BuildIdentity {
  std::string name;  ///< "NAME VERSION"
  std::string choices;

  bool operator==(const BuildIdentity&) const = default;
};

/// What a manifest says of its artifact.
struct Manifest {
  std::string file;
  std::string sha256;
  Archs targets;
  BuildIdentity build;
  std::vector<BuildIdentity> wheels_under;  ///< It was compiled against these.
  Strings proved;
  Strings limits;
  bool is_partial = false;  ///< It has idle kernels, and nobody has said that they are never used.
};

/// Throws an input error that names the file if it is no manifest.
Manifest read_manifest(const fs::path& file);

}  // namespace oldgpu
