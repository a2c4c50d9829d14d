#pragma once

#include <chrono>
#include <string>

#include "plan/json.hpp"

namespace oldgpu {

struct ProbeResult {
  std::string
      outcome;  ///< passed, no_kernel_image, ptx_too_new, hang, wrong_numbers, crash or error.
  std::string message;

  bool passed() const { return outcome == "passed"; }
};

/// The probe kernel as PTX that every driver from 390 on can compile for that GPU.
std::string probe_ptx(Arch arch);

/// Launches the kernel on one GPU, in a child process, and checks its numbers.
ProbeResult probe_device(int index, Arch arch, std::chrono::seconds patience);

/// The child's half of `probe_device`, run as `oldgpu internal-probe`.
Json launch_probe(int index, Arch arch);

}  // namespace oldgpu
