#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/finding.hpp"
#include "cuda/drivers.hpp"
#include "plan/json.hpp"
#include "verify/scan.hpp"

namespace oldgpu {

struct Tally {
  int native = 0;
  int ptx = 0;  ///< Only loadable PTX covers these.
  int ptx_too_new = 0;

  int covered() const { return native + ptx; }
};

/// How many of a file's modules must run on a GPU.
enum class Rule : std::uint8_t {
  Every,    ///< A framework's own code: any kernel may be launched on any GPU.
  OwnCode,  ///< Code that NVIDIA's static libraries brought along is left out.
  Any,      ///< NVIDIA's libraries, which choose among kernels for each architecture.
};

struct FileReport {
  ScannedFile file;
  Rule rule = Rule::Every;
  int modules = 0;
  int elsewhere = 0;
  std::vector<Tally> tallies;  ///< One for each device.
  std::vector<bool> runs;      ///< One for each device.
  Strings needed_by;           ///< The files given that load this one, directly or not.
};

struct Report {
  std::vector<Device> devices;
  std::vector<FileReport> files;  ///< Those with CUDA code.
  std::vector<Finding> problems;
  Strings notes;
  Strings missing;  ///< NVIDIA's libraries that are needed but were not given, and so not checked.
  std::optional<Version> driver_needed;
  std::optional<Version> glibc_needed;
  bool ran_on_gpu = false;

  bool passed() const { return problems.empty(); }
};

bool is_nvidia_library(const std::string& file_name);

/// Will these files run on those devices?
Report judge(const std::vector<ScannedFile>& files, const std::vector<Device>& devices,
             const Drivers& drivers);

/// The stricter test for oldgpu's own builds: at least `fatbins` modules, each with a real cubin
/// for every device. Adds what it finds to the report's problems.
void require_whole_build(Report& report, int fatbins);

Json to_json(const Report& report);

}  // namespace oldgpu
