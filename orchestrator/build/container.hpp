#pragma once

#include <string>
#include <vector>

#include "store/store.hpp"

namespace oldgpu {

struct Bind {
  fs::path folder;
  fs::path inside;
  bool writable = false;
};

/// podman, docker or apptainer, with the base image ready in it.
class Container {
 public:
  /// `engine` may be "auto", for the first that is installed. Throws an environment error if none
  /// is.
  Container(const std::string& engine, const Tree& base, const Store& store);

  /// Runs `argv` as the calling user, with no network and exactly the variables in `env`.
  Command command(const Strings& argv, const Environment& env, const fs::path& directory,
                  const std::vector<Bind>& binds) const;

 private:
  void import_image(const fs::path& root, const Store& store) const;

  std::string engine_;
  std::string image_;  ///< For apptainer, a folder.
  bool needs_user_ = false;
  Strings prefix_;  ///< Comes before each command, inside the container.
};

}  // namespace oldgpu
