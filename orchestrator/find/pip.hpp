#pragma once

#include <string>

#include "find/lookup.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// One package's wheels, through the user's own pip, which knows their index and its credentials.
/// Only wheels are fetched, so no code of the package's is run.
class PipIndex {
 public:
  /// Throws an environment error if there is no pip.
  PipIndex(std::string package, const ReleaseQuery& query);

  /// The releases with a wheel for the query's system and Python, newest first.
  /// Throws an input error if there is none, and a download error if the index does not answer.
  Strings releases() const;
  /// Fetches one wheel into an empty folder. Throws a download error.
  fs::path download(const std::string& spelling, const fs::path& folder) const;

 private:
  Strings command(Strings words, const std::string& requirement) const;

  std::string package_;
  std::string wanted_;  ///< For messages: "linux and Python 3.9".
  fs::path program_;
  Strings flags_;
};

}  // namespace oldgpu
