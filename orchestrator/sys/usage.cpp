#include "sys/usage.hpp"

#include <unistd.h>

#include <fstream>

#include "base/text.hpp"
#include "sys/files.hpp"

namespace oldgpu {

GroupUsage group_usage(int group) {
  // Positions in /proc/PID/stat, counted from the field after the program's name.
  constexpr std::size_t group_field = 2;
  constexpr std::size_t first_time_field = 11;
  constexpr std::size_t resident_field = 21;

  GroupUsage usage;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator("/proc", ignored)) {
    if (std::isdigit(entry.path().filename().string().front()) == 0) continue;
    std::string line;
    if (!std::getline(std::ifstream(entry.path() / "stat"), line)) continue;
    const Strings fields = split(std::string_view(line).substr(line.rfind(')') + 1), " ");
    if (fields.size() <= resident_field || fields[group_field] != std::to_string(group)) continue;
    for (std::size_t i = first_time_field; i < first_time_field + 4; ++i) {
      usage.cpu_seconds += std::stod(fields[i]) / static_cast<double>(sysconf(_SC_CLK_TCK));
    }
    usage.resident_bytes +=
        std::stoull(fields[resident_field]) * static_cast<unsigned>(getpagesize());
  }
  return usage;
}

}  // namespace oldgpu
