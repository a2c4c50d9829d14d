#pragma once

#include <vector>

#include "build/sandbox.hpp"
#include "plan/plan.hpp"

namespace oldgpu {

/// A plan's toolchain, installed and ready for commands.
class Toolbox {
 public:
  /// Installs the toolkit, compiler and cuDNN if need be, and mounts them in `sandbox`.
  Toolbox(const Plan& plan, Sandbox sandbox);

  const Sandbox& sandbox() const { return sandbox_; }
  const Plan& plan() const { return *plan_; }
  /// Folders that lie over the toolkit, the last on top.
  const std::vector<fs::path>& additions() const { return additions_; }
  void mount(const std::string& name, const fs::path& folder) { sandbox_.mount(name, folder); }
  void add(const fs::path& addition) { additions_.push_back(addition); }

  /// Writes into `folder` what stands between a build and its compilers, and returns the sandbox
  /// with that mounted: ${bin} with gcc and g++, and ${cuda} with nvcc, each behind ccache.
  Sandbox with_shims(const fs::path& folder) const;

 private:
  void write_cuda(const fs::path& view) const;
  std::string nvcc_key() const;

  const Plan* plan_;
  Sandbox sandbox_;
  std::vector<fs::path> additions_;
};

}  // namespace oldgpu
