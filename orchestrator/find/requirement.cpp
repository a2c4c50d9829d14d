#include "find/requirement.hpp"

#include <algorithm>

#include "base/regex.hpp"
#include "binary/archive.hpp"

namespace oldgpu {
namespace {

/// One of pip's clauses in `Range`'s words.
std::optional<std::string> as_bounds(const std::string& clause) {
  static const Regex form(
      R"(\A\s*(==|@|~=|>=|<=|>|<)\s*((\d+(?:\.\d+)*?)(?:\.\d+)?)(?:\.\*|\.post\d+|\+[\w.]+)?\s*\z)");
  const auto match = form.find(clause);
  if (!match || !Version::try_parse((*match)[2])) return std::nullopt;
  const std::string& sign = (*match)[1];
  if (sign == "~=") return fmt::format(">={} {}", (*match)[2], (*match)[3]);
  if (sign == "==" || sign == "@") return (*match)[2];
  // To pip, >2.8 lets in 2.8.1 and <=2.8 does not; a Range would compare two parts only.
  const bool is_short = Version((*match)[2]).size() < 3 && (sign == ">" || sign == "<=");
  return sign + (*match)[2] + (is_short ? ".0.0" : "");
}

std::string metadata_of(const fs::path& wheel) {
  constexpr std::size_t header_limit = 1 << 20;
  ArchiveReader reader(wheel);
  std::string text;
  while (const auto entry = reader.next()) {
    if (!entry->path.ends_with(".dist-info/METADATA") || std::ranges::count(entry->path, '/') != 1)
      continue;
    for (auto block = reader.read(); !block.empty() && text.size() < header_limit;
         block = reader.read()) {
      text += block;
    }
    break;
  }
  return text;
}

}  // namespace

std::optional<PipRequirement> parse_requirement(const std::string& text) {
  static const Regex form(
      R"(\A\s*([A-Za-z0-9](?:[\w.-]{0,126}[A-Za-z0-9])?)\s*(?:\[[\w,. -]*\])?\s*\(?([^()]*)\)?\s*\z)");
  const auto match = form.find(text);
  if (!match) return std::nullopt;
  Strings bounds;
  for (const std::string& clause : split((*match)[2], ",")) {
    const auto words = as_bounds(clause);
    if (!words) return std::nullopt;
    bounds.push_back(*words);
  }
  return PipRequirement{package_name((*match)[1]), Range(join(bounds, " ")),
                        std::string(trim(text))};
}

std::optional<Version> pinned_cuda(const PipRequirement& requirement) {
  static const Regex build(R"(\+[\w.]+)");
  static const Regex cuda(R"((?i)\A\+cu(\d\d?)(\d)\z)");
  const auto named = build.find(requirement.text);
  if (!named) return std::nullopt;
  if (const auto parts = cuda.find((*named)[0])) return Version((*parts)[1] + "." + (*parts)[2]);
  throw Error(Fault::Input, "{} is not one of upstream's builds for CUDA", (*named)[0])
      .with_hint("ask without it, or run `oldgpu verify` on that wheel");
}

std::vector<PipRequirement> requirements_of(const fs::path& wheel, System system) {
  static const Regex line(R"(^Requires-Dist: ([^;\r\n]*)([^\r\n]*))");
  static const Regex not_for_linux(R"((?i)extra\s*==|==\s*.(?:win|darwin)|!=\s*.linux)");
  static const Regex not_for_windows(R"((?i)extra\s*==|==\s*.(?:linux|darwin)|!=\s*.win)");
  const Regex& left_out = system == System::Linux ? not_for_linux : not_for_windows;
  std::vector<PipRequirement> requirements;
  for (const Match& match : line.find_all(metadata_of(wheel))) {
    if (left_out.matches(match[2])) continue;
    if (auto requirement = parse_requirement(match[1])) requirements.push_back(*requirement);
  }
  return requirements;
}

}  // namespace oldgpu
