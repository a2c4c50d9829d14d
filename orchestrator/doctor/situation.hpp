#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/knowledge.hpp"
#include "host/gpus.hpp"
#include "host/python_env.hpp"
#include "plan/gpu_names.hpp"

namespace oldgpu {

/// A symptom that was seen, with its groups filled in.
struct Observation {
  Finding finding;
  Symptom::Cause cause = Symptom::Cause::Gpu;
  std::vector<Fix> fixes;
  std::optional<Arch> target;
};

/// What is known of the framework's installed build.
struct Installation {
  std::optional<Version> version;
  std::optional<Version> cuda;
  std::optional<Version> cudnn;
  bool is_unofficial = false;
  Archs cubins;
  Archs ptx;
  std::optional<Arch> oldest;
  std::optional<Arch> newest;
  /// Set if its files were scanned, which settles which GPUs it fails on.
  std::optional<Archs> fails_on;
};

/// All that a paste or a machine tells.
struct Situation {
  std::vector<Gpu> gpus;
  std::optional<Version> driver;
  bool is_live = false;
  bool on_windows = false;
  std::optional<Version> python;
  std::optional<Version> glibc;
  std::optional<Version> toolkit;
  const Framework* framework = nullptr;
  Installation installed;
  std::vector<Distribution> packages;
  std::vector<Observation> observations;
};

/// Reads a paste, however it was quoted, wrapped or encoded.
Situation read_paste(std::string_view bytes, const Knowledge& knowledge, const GpuNames& names);

/// The GPUs that cleaned text names, by name, chip, PCI id or stated capability.
std::vector<Gpu> gpus_in(const std::string& text, const Knowledge& knowledge,
                         const GpuNames& names);

/// Looks at this machine, and scans the frameworks in `env`.
Situation examine(const Graphics& graphics, const std::optional<PythonEnv>& env,
                  const Knowledge& knowledge, const Catalog& catalog);

/// Why the driver offers no GPU, if it offers none.
std::optional<Finding> driver_trouble(const Graphics& graphics, const Catalog& catalog);

/// The groups that took part, joined by dots.
std::string value_of(const Match& match);

}  // namespace oldgpu
