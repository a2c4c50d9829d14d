#include "plan/facts.hpp"

#include "base/lists.hpp"

namespace oldgpu {

bool Facts::satisfy(const When& when) const {
  const auto in_range = [&](const auto& entry) {
    const Range& range = entry.second;
    if (entry.first == "sm") {
      return std::ranges::any_of(targets,
                                 [&](Arch arch) { return range.contains(arch.as_version()); });
    }
    return versions.contains(entry.first) && range.contains(versions.at(entry.first));
  };
  const auto is_set = [&](const auto& option) {
    return options.contains(option.first) && options.at(option.first) == option.second;
  };
  return std::ranges::all_of(when.ranges, in_range) && std::ranges::all_of(when.options, is_set) &&
         (when.origins.empty() || has(when.origins, origin));
}

}  // namespace oldgpu
