#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/regex.hpp"
#include "catalog/catalog.hpp"

namespace oldgpu {

/// Kernels whose launch sizes the host chooses by the architecture that they claim to be for.
/// Under a label on the other side of `differs_from`, host and kernel would disagree.
struct HostTuning {
  std::string library;
  Regex kernels;  ///< Of mangled names.
  Arch differs_from;
};

/// A change to a text file in a wheel, so that what a framework says of itself stays true.
struct SelfEdit {
  enum class When : std::uint8_t { Renamed, Rewritten, WithoutCudnn };

  std::string file;
  When when;
  std::string replace;  ///< If empty, `text` goes at the end.
  std::string text;
};

struct KnownPackage {
  std::string name;
  std::string recipe;
  std::string without_cudnn;  ///< What to tell the user when its edit turns cuDNN off.
  std::vector<SelfEdit> edits;
};

struct RetargetKnowledge {
  static RetargetKnowledge load(const CatalogFolders& folders);

  /// One with no edits if it is not known.
  KnownPackage package(const std::string& name) const;

  std::vector<HostTuning> tunings;
  std::vector<KnownPackage> packages;
};

}  // namespace oldgpu
