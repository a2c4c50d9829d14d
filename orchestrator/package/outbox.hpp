#pragma once

#include <map>
#include <string>

#include "sys/files.hpp"

namespace oldgpu {

/// The --out folder. It lists what oldgpu wrote there in a hidden file, and replaces nothing else.
class Outbox {
 public:
  /// Makes the folder. Throws an environment error if it cannot be written to.
  explicit Outbox(fs::path folder);

  /// Throws an environment error if `name` is there and is not as oldgpu wrote it.
  void check_free(const std::string& name) const;
  /// Each file appears whole or not at all. Both return its path.
  fs::path copy(const fs::path& file, const std::string& sha256) const;
  fs::path write(const std::string& name, const std::string& text) const;

  const fs::path& folder() const { return folder_; }

 private:
  bool is_there(const std::string& name, const std::string& sha256) const;
  void record(const std::string& name, const std::string& sha256) const;

  fs::path folder_;
};

}  // namespace oldgpu
