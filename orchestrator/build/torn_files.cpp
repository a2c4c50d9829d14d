#include "build/torn_files.hpp"

#include <chrono>
#include <fstream>
#include <map>

#include "base/text.hpp"
#include "binary/archive.hpp"

namespace oldgpu {
namespace {

using Written = std::map<fs::path, fs::file_time_type>;

Written written_since(const std::vector<fs::path>& folders, fs::file_time_type started) {
  Written written;
  for (const fs::path& folder : folders) {
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      if (!entry.is_symlink() && entry.is_regular_file() && entry.last_write_time() >= started)
        written[entry.path()] = entry.last_write_time();
    }
  }
  return written;
}

/// ninja logs each output once it is whole, and itself makes again any that it has not logged.
void drop_ninja_outputs(Written& written) {
  for (const auto& [log, time] : Written(written)) {
    if (log.filename() != ".ninja_log") continue;
    std::ifstream lines(log);
    for (std::string line; std::getline(lines, line);) {
      const Strings fields = split(line, "\t");
      if (fields.size() == 5) written.erase((log.parent_path() / fields[3]).lexically_normal());
    }
  }
}

}  // namespace

void backdate_torn_files(const std::vector<fs::path>& folders, fs::file_time_type started,
                         CutOff cut_off) {
  Written written = written_since(folders, started);
  auto last = started;
  for (const auto& [file, time] : written) last = std::max(last, time);
  if (cut_off == CutOff::ByKill) drop_ninja_outputs(written);

  // A minute also covers what a power cut loses. An empty file may have been opened long before.
  const auto long_ago = std::chrono::file_clock::from_sys(
      std::chrono::sys_seconds(std::chrono::seconds(fixed_epoch)));
  for (const auto& [file, time] : written) {
    if (last - time < std::chrono::minutes(1) || fs::is_empty(file))
      fs::last_write_time(file, long_ago);
  }
}

}  // namespace oldgpu
