#pragma once

#include <memory>
#include <string>
#include <vector>

#include "binary/wheel.hpp"
#include "binary/zip.hpp"
#include "catalog/catalog.hpp"
#include "verify/report.hpp"

namespace oldgpu {

/// A wheel to retarget, as it is.
struct SourceWheel {
  /// Throws an input error if it is not a wheel, or is damaged.
  SourceWheel(fs::path file, const Archs& targets);

  /// The member that a scanned file came from.
  std::string member_of(const ScannedFile& file) const;

  fs::path path;
  WheelName name;
  std::unique_ptr<ZipReader> zip;
  std::string info_folder;
  WheelHeaders metadata{""};
  std::vector<ScannedFile> files;
};

/// What retargeting a wheel would take, from its fatbins' headers.
struct Survey {
  Strings members;  ///< Those to rewrite.
  Strings code;     ///< What they would hold: "sm_35", "compute_30".
  int toolkit = 0;
  bool is_nvidias = false;  ///< It holds NVIDIA's libraries, and no other CUDA code.
  bool lacks_cudnn = false;
  std::vector<Finding> problems;
};

Survey survey(const SourceWheel& wheel, const std::vector<Device>& devices,
              const Catalog& hardware);

/// `verify`'s report, but libraries that a framework can run without give only a note.
Report judge_retargeted(std::vector<ScannedFile> files, const std::vector<Device>& devices,
                        const Drivers& drivers);

namespace finding {
inline const FindingCode cannot_retarget{"cannot_retarget"};
}  // namespace finding

}  // namespace oldgpu
