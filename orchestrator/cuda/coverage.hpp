#pragma once

#include <optional>
#include <vector>

#include "cuda/fatbin.hpp"

namespace oldgpu {

/// A GPU with a driver.
struct Device {
  Arch arch;
  std::optional<Version> driver;       ///< Absent for the newest there is.
  std::optional<Version> last_driver;  ///< Of the last branch that runs this GPU, if one is last.
  int newest_ptx = 999;                ///< The newest PTX ISA that the driver compiles: 74 is 7.4.
  int newest_toolkit = 999;  ///< The newest CUDA release whose cubins it loads: 118 is 11.8.
  bool is_dropped = false;   ///< The driver is too new to run the GPU.

  std::string why_dropped() const;
};

/// From worst to best.
enum class Coverage : std::uint8_t { None, PtxTooNew, Ptx, Native };

/// The GPUs of Jetson boards, whose CPUs are Arm's.
bool is_tegra(Arch arch);

/// Whether the GPU could run the image, given a driver that is new enough.
bool fits(const Image& image, Arch gpu);
bool cubins_cover(const Archs& cubins, Arch gpu);
/// The best that any of a module's images offers.
Coverage coverage(const std::vector<Image>& images, const Device& device);

}  // namespace oldgpu
