#include "binary/wheel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/regex.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

bool has_key(std::string_view header, std::string_view key) {
  return lower(header.substr(0, key.size() + 1)) == lower(key) + ":";
}

/// The project of a Requires-Dist header, and its pin if it has one.
std::optional<Match> parse_requirement(const std::string& header) {
  static const Regex requirement(
      R"((?i)\ARequires-Dist:\s*([\w.-]+)(?:\s*(?:\[[^\]]*\])?\s*\(?\s*===?\s*([\w.+!-]+)(?=\s*(?:[);]|\z)))?)");
  return requirement.find(header);
}

}  // namespace

std::optional<WheelName> WheelName::parse(const std::string& file_name) {
  static const Regex pattern(
      R"(\A([\w.]+)-([\w.+!]+)(?:-(\d[\w.]*))?-([\w.]+)-([\w.]+)-([\w.]+)\.whl\z)");
  // A browser or curl saves the name as it stands in the address.
  const auto parts = pattern.find(replace_all(file_name, "%2B", "+"));
  if (!parts) return std::nullopt;
  return WheelName{(*parts)[1], (*parts)[2], (*parts)[3], (*parts)[4], (*parts)[5], (*parts)[6]};
}

std::string WheelName::file_name() const {
  return stem() + (build.empty() ? "" : "-" + build) + "-" + tag() + ".whl";
}

std::string WheelName::folder_for(const std::string& folder) const {
  static const Regex own(R"(\A(.+)-[^-]+(\.dist-info|\.data)\z)");
  const auto parts = own.find(folder);
  if (!parts || canonical_project((*parts)[1]) != canonical_project(name)) return folder;
  return stem() + (*parts)[2];
}

std::string canonical_project(std::string_view name) {
  return join(split(lower(name), "-_."), "-");
}

std::string with_local_version(const std::string& version, const std::string& local) {
  const std::size_t plus = version.find('+');
  if (plus == std::string::npos) return version + "+" + local;
  const std::string held = "." + version.substr(plus + 1) + ".";
  if (contains(held, "." + local + ".")) return version;
  // It may end with the start of ours, as +cu118 does.
  for (std::size_t dot = local.rfind('.'); dot != std::string::npos && dot > 0;
       dot = local.rfind('.', dot - 1)) {
    if (held.ends_with("." + local.substr(0, dot + 1))) return version + local.substr(dot);
  }
  return version + "." + local;
}

WheelHeaders::WheelHeaders(std::string_view text) {
  const std::string whole = replace_all(text, "\r\n", "\n");
  const std::size_t end = std::min(whole.find("\n\n"), whole.size());
  body_ = whole.substr(std::min(end + 1, whole.size()));
  for (const std::string& line : split(std::string_view(whole).substr(0, end), "\n")) {
    if (!headers_.empty() && (line.front() == ' ' || line.front() == '\t')) {
      headers_.back() += "\n" + line;
    } else {
      headers_.push_back(line);
    }
  }
}

std::string WheelHeaders::value(std::string_view key) const {
  for (const std::string& header : headers_) {
    if (has_key(header, key))
      return std::string(trim(std::string_view(header).substr(key.size() + 1)));
  }
  return "";
}

void WheelHeaders::set(std::string_view key, std::string_view value) {
  const auto is_old = [&](const std::string& header) { return has_key(header, key); };
  const auto place = std::ranges::find_if(headers_, is_old) - headers_.begin();
  std::erase_if(headers_, is_old);
  headers_.insert(headers_.begin() + place, fmt::format("{}: {}", key, value));
}

void WheelHeaders::require(const std::string& requirement) {
  const std::string project = canonical_project(requirement.substr(0, requirement.find('=')));
  std::erase_if(headers_, [&](const std::string& header) {
    const auto match = parse_requirement(header);
    return match && canonical_project((*match)[1]) == project;
  });
  headers_.push_back("Requires-Dist: " + requirement);
}

std::vector<Pin> WheelHeaders::pins() const {
  std::vector<Pin> pins;
  for (const std::string& header : headers_) {
    const auto match = parse_requirement(header);
    if (match && !(*match)[2].empty())
      pins.push_back({canonical_project((*match)[1]), (*match)[2]});
  }
  return pins;
}

void WheelHeaders::repin(const Pin& pin, const std::string& version) {
  for (std::string& header : headers_) {
    const auto match = parse_requirement(header);
    if (match && canonical_project((*match)[1]) == pin.project && (*match)[2] == pin.version)
      header.replace(match->end - pin.version.size(), pin.version.size(), version);
  }
}

std::string WheelHeaders::text() const { return join(headers_, "\n") + "\n" + body_; }

RecordRow RecordRow::of(std::string path, std::string_view sha256_hex, std::uint64_t size) {
  return {std::move(path), "sha256=" + hex_to_base64url(sha256_hex), std::to_string(size)};
}

std::vector<RecordRow> parse_record(std::string_view text) {
  static const Regex row(R"re(^(?:"((?:[^"]|"")*+)"|([^",\n]+)),([^,\n]*),(\d*)\r*$)re");
  std::vector<RecordRow> rows;
  for (const Match& match : row.find_all(text))
    rows.push_back({replace_all(match[1], "\"\"", "\"") + match[2], match[3], match[4]});
  return rows;
}

std::string format_record(const std::vector<RecordRow>& rows) {
  std::string text;
  for (const RecordRow& row : rows) {
    const bool is_plain = row.path.find_first_of(",\"\n") == std::string::npos;
    text += fmt::format("{},{},{}\n",
                        is_plain ? row.path : '"' + replace_all(row.path, "\"", "\"\"") + '"',
                        row.hash, row.size);
  }
  return text;
}

}  // namespace oldgpu
