#pragma once

#include <memory>

#include "sys/files.hpp"

namespace oldgpu {

/// Tells which files git ignores in a folder, which need not be in a repository.
class GitIgnore {
 public:
  explicit GitIgnore(const fs::path& folder);

  /// `path` is below the folder. A file that git tracks is never ignored, nor a folder with one.
  bool ignores(const fs::path& path) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace oldgpu
