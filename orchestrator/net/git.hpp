#pragma once

#include <string>
#include <vector>

#include "sys/files.hpp"

namespace oldgpu::git {

struct Submodule {
  std::string path;
  std::string url;
  std::string commit;
};

struct Checkout {
  std::string commit;
  std::vector<Submodule> submodules;
};

/// Checks out a commit, or a full reference such as refs/tags/v1, without its submodules. Fetches
/// no history where the server allows, and tries again after faults that may pass. Throws a
/// download error.
void clone(const std::string& url, const std::string& revision, const fs::path& folder);

/// What `clone` left in `folder`.
Checkout describe(const fs::path& folder);

}  // namespace oldgpu::git
