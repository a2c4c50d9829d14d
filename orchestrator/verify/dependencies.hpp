#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "verify/scan.hpp"

namespace oldgpu {

/// Who loads which of NVIDIA's libraries, among the files given.
class Dependencies {
 public:
  void add(const std::vector<ScannedFile>& files);

  Strings users_of(const ScannedFile& file) const;
  /// Whether the files load another major version of this library instead.
  bool is_leftover(const ScannedFile& file) const;
  /// Libraries with kernels that are needed, but were not given.
  Strings missing() const;

 private:
  std::set<std::string> present_;
  std::set<std::string> needed_;
  std::map<std::string, std::map<std::string, Strings>> users_;  ///< By family and major version.
};

}  // namespace oldgpu
