#include "verify/folder.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "base/lists.hpp"

namespace oldgpu {

std::vector<fs::path> reachable_files(const fs::path& root) {
  // A link to a folder around the root is a loop too.
  std::set<fs::path> entered;
  for (fs::path outer = fs::canonical(root); outer.has_relative_path();)
    entered.insert(outer = outer.parent_path());

  std::vector<fs::path> files;
  std::vector<fs::path> links;
  for (std::deque<fs::path> folders{root}; !folders.empty();) {
    const fs::path folder = folders.front();
    folders.pop_front();
    if (!entered.insert(fs::canonical(folder)).second) continue;
    std::error_code error;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
    if (error) throw Error(Fault::Input, "cannot read {}: {}", folder.string(), error.message());
    std::ranges::sort(entries);
    for (const auto& entry : entries) {
      // A link may lead nowhere, but what it leads to must be readable.
      const fs::file_status status = entry.status(error);
      if (error == std::errc::permission_denied)
        throw Error(Fault::Input, "cannot read {}: {}", entry.path().string(), error.message());
      if (fs::is_regular_file(status)) (entry.is_symlink() ? links : files).push_back(entry);
      if (fs::is_directory(status))
        folders.insert(entry.is_symlink() ? folders.end() : folders.begin(), entry);
    }
  }
  std::ranges::sort(files);
  std::ranges::sort(links);
  append(files, links);
  return files;
}

}  // namespace oldgpu
