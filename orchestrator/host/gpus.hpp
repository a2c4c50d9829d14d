#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "plan/gpu_names.hpp"
#include "plan/json.hpp"

namespace oldgpu {

/// The GPUs and driver of this machine.
struct Graphics {
  enum class State : std::uint8_t { Working, NoLibrary, NoDevice, Failed, Hung };

  State state = State::NoLibrary;
  int init_code = 0;  ///< What cuInit returned.
  std::optional<Version> driver;
  std::optional<Version> driver_cuda;  ///< The CUDA release that the driver reports.
  std::optional<std::string> visible;  ///< CUDA_VISIBLE_DEVICES.
  std::vector<Gpu> usable;             ///< As the driver numbers them.
  std::vector<Gpu> on_bus;             ///< By PCI id, whether or not a driver runs them.

  /// The usable GPUs, then those of other architectures that only the bus shows.
  std::vector<Gpu> all() const;
};

inline constexpr std::chrono::seconds default_driver_patience{30};

/// Asks the driver, in a child process with a time limit, and reads the PCI bus.
Graphics read_graphics(const GpuNames& names,
                       std::chrono::seconds patience = default_driver_patience);

/// The child's half of `read_graphics`, run as `oldgpu internal-devices`.
Json describe_devices();

}  // namespace oldgpu
