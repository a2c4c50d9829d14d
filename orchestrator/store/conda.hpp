#pragma once

#include <string>
#include <vector>

#include "plan/plan.hpp"
#include "sys/files.hpp"

/// Drives micromamba, which knows this machine's mirror, proxy and certificates.
namespace oldgpu::conda {

/// The pinned packages that satisfy `specs` on glibc 2.17. `scratch` keeps the channel's index.
std::vector<Piece> solve(const Strings& specs, const fs::path& scratch);

/// Downloads `name`, such as linux-64/zlib-1.3-h0_0.conda, and returns its path under `folder`.
fs::path download(const std::string& name, const fs::path& folder);

/// Installs package files into `folder`, as if it were at `runs_at`. Uses no network.
void install(const std::vector<fs::path>& files, const fs::path& folder, const fs::path& runs_at,
             const fs::path& scratch);

}  // namespace oldgpu::conda
