#pragma once

#include <map>
#include <string>
#include <vector>

#include "plan/plan.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// Where the libraries that a build links against can come from, besides the artifact itself.
struct LibrarySources {
  /// Wheels that pip installs beside this one: NVIDIA's, and those of the recipes it depends on.
  std::vector<RuntimeWheel> wheels;
  std::vector<fs::path> folders;  ///< Libraries from here are copied in.
  OpenedNames opens;
  fs::path patchelf;
  Strings linker;  ///< The command that runs it.
  /// Bundle libstdc++ too. That is safe only for programs: a wheel shares its process with others.
  bool brings_runtime = false;
  Version glibc{"2.17"};       ///< The oldest that the artifact is said to run on.
  bool is_for_python = false;  ///< Its libraries take libpython's symbols from the interpreter.
};

struct Relocation {
  Strings requirements;  ///< Of the wheels that turned out to be needed.
  Strings bundled;
};

/// Makes the binaries under `root` find each library they need by a relative path, copying those
/// that no manylinux2014 system has into `bundle_folder` under names that cannot clash.
/// The parts that such a library opens at run time go with it, under their own names.
/// Throws an environment error if a library is nowhere, or a binary needs a newer system.
Relocation relocate(const fs::path& root, const fs::path& bundle_folder,
                    const LibrarySources& sources);

}  // namespace oldgpu
