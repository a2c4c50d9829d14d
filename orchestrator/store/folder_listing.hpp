#pragma once

#include <cstdint>
#include <vector>

#include "sys/files.hpp"

namespace oldgpu {

/// Stands in a folder that holds nothing else, since hashes and archives know only files.
inline constexpr const char* empty_folder_mark = ".oldgpu-empty";

struct FolderRules {
  std::vector<fs::path> left_out;  ///< Besides .git, and what oldgpu has delivered.
  fs::path outbox;  ///< Where results will go. It counts only for the user's own files in it.
  bool obeys_gitignore = false;
  /// The most that links may bring in from outside the folder.
  std::uint64_t linked_bytes_limit = std::uint64_t{4} << 30;
};

/// All that a build would see of a folder on this machine.
struct FolderListing {
  struct Entry {
    fs::path name;
    fs::path file;  ///< Where its contents are; empty for a link or `empty_folder_mark`.
    fs::path link;  ///< The target of a link that stays inside the folder.
  };
  std::vector<Entry> entries;     ///< Sorted by name.
  std::vector<fs::path> ignored;  ///< What git's rules left out.

  /// What a link leads to outside `folder` is listed in the link's place. Throws an input error
  /// if that holds the link again, or passes the limit.
  static FolderListing of(const fs::path& folder, const FolderRules& rules);

  /// What `sha256_of_tree` gives for a copy.
  std::string sha256() const;
  void copy_to(const fs::path& folder) const;
};

}  // namespace oldgpu
