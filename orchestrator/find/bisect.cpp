#include "find/bisect.hpp"

#include <algorithm>

namespace oldgpu {

std::optional<std::size_t> first_that_runs(std::size_t count,
                                           const std::function<Probe(std::size_t)>& probe) {
  std::size_t first = 0;     // All before this are too new.
  std::size_t last = count;  // This one runs, or is too old.
  std::optional<std::size_t> best;
  bool has_had_code = false;
  for (std::size_t step = 0; first < last; step = step * 2 + 1) {
    const std::size_t at = last == count ? std::min(first + step / 2, last - 1)  //
                                         : first + (last - first) / 2;
    const Probe result = probe(at);
    // Without code, a release is from before the package had any, or from after it gave that up.
    if (result == Probe::Dropped || (result == Probe::NoCode && !has_had_code)) {
      has_had_code = has_had_code || result == Probe::Dropped;
      first = at + 1;
      continue;
    }
    if (result == Probe::Runs) best = at;
    last = at;
  }
  return best;
}

}  // namespace oldgpu
