#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace oldgpu {

/// What the scan of one release showed.
enum class Probe : std::uint8_t {
  Runs,
  Dropped,   ///< It has left the GPU or its driver behind, so an older release may run.
  TooEarly,  ///< The GPU is newer than its code, so no older release will run.
  NoCode,    ///< It is for the CPU alone.
};

/// Of `count` releases, newest first, the first that runs, if those that run are all together.
/// It goes back in doubling steps and then halves, and asks about no release twice.
std::optional<std::size_t> first_that_runs(std::size_t count,
                                           const std::function<Probe(std::size_t)>& probe);

}  // namespace oldgpu
