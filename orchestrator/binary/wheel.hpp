#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace oldgpu {

/// The parts of NAME-VERSION[-BUILD]-PYTHON-ABI-PLATFORM.whl, for any platform.
struct WheelName {
  /// Nothing if the file is not named like a wheel.
  static std::optional<WheelName> parse(const std::string& file_name);

  std::string stem() const { return name + "-" + version; }
  std::string tag() const { return python + "-" + abi + "-" + platform; }
  std::string file_name() const;
  std::string info_folder() const { return stem() + ".dist-info"; }
  /// What a top-level folder is called in this wheel: NAME-VERSION.dist-info and .data follow the
  /// version, and others stay.
  std::string folder_for(const std::string& folder) const;

  std::string name;
  std::string version;
  std::string build;
  std::string python;
  std::string abi;
  std::string platform;
};

/// A project's name as pip compares it: "Foo_Bar" is "foo-bar".
std::string canonical_project(std::string_view name);

/// `version` with `local` in its local part: 1.0+git1 and cu118.sm35 give 1.0+git1.cu118.sm35.
/// What it already holds is not repeated.
std::string with_local_version(const std::string& version, const std::string& local);

/// A Requires-Dist line that allows one version only.
struct Pin {
  std::string project;  ///< Canonical.
  std::string version;
};

/// A METADATA or WHEEL file: headers, and then a body that is left as it is.
class WheelHeaders {
 public:
  explicit WheelHeaders(std::string_view text);

  /// The first value of that key, or nothing.
  std::string value(std::string_view key) const;
  /// Replaces every header of that key, or adds one.
  void set(std::string_view key, std::string_view value);
  /// Replaces whatever is asked of that project with `requirement`, as in "six==1.17.0".
  void require(const std::string& requirement);
  std::vector<Pin> pins() const;
  /// Changes the version in each line that has this pin, and keeps its extras and markers.
  void repin(const Pin& pin, const std::string& version);
  std::string text() const;

 private:
  Strings headers_;  ///< Each with its continuation lines.
  std::string body_;
};

/// One line of RECORD. Its own line has no hash and no size.
struct RecordRow {
  std::string path;
  std::string hash;
  std::string size;

  static RecordRow of(std::string path, std::string_view sha256_hex, std::uint64_t size);
};

std::vector<RecordRow> parse_record(std::string_view text);
std::string format_record(const std::vector<RecordRow>& rows);

}  // namespace oldgpu
