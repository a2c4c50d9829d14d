#pragma once

#include <string>

#include "sys/files.hpp"

namespace oldgpu {

/// Downloads `name`, a path under Debian's pool/, to `file`: from $OLDGPU_DEBIAN_MIRROR, or else
/// through apt from its mirrors and then from `archive`. Only the right hash counts as success.
void download_from_debian(const std::string& name, const std::string& sha256,
                          const std::string& archive, const fs::path& file);

/// Downloads `url` to `file`, and removes the file unless it has the hash.
void download_checked(const std::string& url, const std::string& sha256, const fs::path& file);

/// Throws a download error, and removes the file, unless it has the hash.
void check_download(const fs::path& file, const std::string& sha256, const std::string& name);

}  // namespace oldgpu
