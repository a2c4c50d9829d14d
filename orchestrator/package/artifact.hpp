#pragma once

#include <string>

#include "package/relocate.hpp"

namespace oldgpu {

struct Packaging {
  LibrarySources sources;
  std::string provenance;  ///< Stored in the artifact as oldgpu.json.
  fs::path scratch;
  fs::path destination;    ///< The folder for the artifact.
  std::string python_tag;  ///< Such as cp310.
};

/// Turns the one wheel in `built` into a manylinux2014 wheel that needs only `pip install`.
/// Its version gets `local_version`, after any local part of its own. Returns its path.
fs::path finish_wheel(const fs::path& built, const std::string& local_version,
                      const Packaging& packaging);

/// Packs the folder `built` as `name`.tar.gz, with the libraries it needs. Returns its path.
fs::path finish_tarball(const fs::path& built, const std::string& name, const Packaging& packaging);

/// "name==version", from a wheel's file name.
std::string wheel_requirement(const fs::path& wheel);

/// The shared libraries in a finished wheel, folder by folder, for wheels that link against it.
std::vector<RuntimeWheel> wheel_libraries(const fs::path& wheel);

}  // namespace oldgpu
