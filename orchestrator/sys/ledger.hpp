#pragma once

#include <string>

#include "base/text.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// The hidden file in which an output folder lists what oldgpu wrote there, as sha256sum would.
inline constexpr const char* ledger_name = ".oldgpu-files";

inline std::string ledger_line(const std::string& sha256, const std::string& name) {
  return sha256 + "  " + name;
}

inline Strings ledger_lines(const fs::path& folder) {
  return fs::exists(folder / ledger_name) ? split(read_file(folder / ledger_name), "\n")
                                          : Strings();
}

}  // namespace oldgpu
