#include "base/lists.hpp"
#include "base/placeholders.hpp"
#include "doctor/situation.hpp"

namespace oldgpu {
namespace {

std::string clean(std::string_view bytes) {
  static const Regex line_prefix(
      R"(^[ \t>]*(?:(?:\w{3} +\d+ \d\d:\d\d:\d\d|\d{4}-\d\d-\d\dT\S{8,30}) \S{1,64} [^\s:]{1,64}: ?)?(?:\[ *\d+\.\d+\] )?(?:NVRM: (?=[ a-z]))?)");
  // It names the board's maker, and often another model.
  static const Regex subsystem(
      R"(Subsystem: .{0,160}?(?=$|Flags:|Control:|Kernel |Physical |[0-9a-f]{2}:[0-9a-f]{2}\.\d))");
  static const Regex lost_line_end(
      R"((?<=\d|\d[a-zA-Z]|\dMX|\d Ti)(?=[A-Z][a-z]{2}|GPU|CUDA|cuDNN|NVIDIA|ERROR|OS:))");
  static const Regex spaces(R"((?:\s|\xC2\xA0|\\n(?![a-z])|```)++)");
  std::string text = line_prefix.replace_all(strip_ansi(decode_text(bytes)), "");
  text = lost_line_end.replace_all(subsystem.replace_all(text, ""), " ");
  for (const char* quote : {"\xE2\x80\x98", "\xE2\x80\x99"}) text = replace_all(text, quote, "'");
  return spaces.replace_all(text, " ");
}

class Clues {
 public:
  Clues(const std::string& text, const Knowledge& knowledge)
      : text_(&text), knowledge_(&knowledge) {}

  std::optional<std::string> value(const std::string& name) const {
    for (const Regex& pattern : knowledge_->clues.at(name)) {
      if (const auto match = pattern.find(*text_)) return value_of(*match);
    }
    return std::nullopt;
  }
  std::optional<Version> version(const std::string& name) const {
    return Version::try_parse(value(name).value_or(""));
  }
  std::optional<Arch> arch(const std::string& name) const {
    return Arch::try_parse(value(name).value_or(""));
  }

 private:
  const std::string* text_;
  const Knowledge* knowledge_;
};

Installation read_installation(const Clues& clues) {
  Installation installed{.version = clues.version("version"),
                         .cuda = clues.version("cuda"),
                         .cudnn = clues.version("cudnn"),
                         .is_unofficial = clues.value("unofficial").has_value(),
                         .oldest = clues.arch("oldest"),
                         .newest = clues.arch("newest")};
  static const Regex image(R"((sm_?|compute_|- )(\d+\.?\d))");
  for (const Match& match : image.find_all(clues.value("archs").value_or(""))) {
    if (const auto arch = Arch::try_parse(match[2]))
      (match[1] == "compute_" ? installed.ptx : installed.cubins).push_back(*arch);
  }
  return installed;
}

/// Lists of packages, as pip and conda print them in a report on the environment.
std::vector<Distribution> read_packages(const std::string& text) {
  static const Regex listed(R"(\[(pip3?|conda)\] ([\w-]+)(?:==| )(\d[\w.+]*))");
  std::vector<Distribution> packages;
  for (const Match& match : listed.find_all(text))
    packages.push_back({replace_all(lower(match[2]), "-", "_"), match[3], match[1]});
  return packages;
}

std::optional<Observation> observe(const Symptom& symptom, const std::string& text) {
  for (const Regex& pattern : symptom.patterns) {
    const auto match = pattern.find(text);
    if (!match) continue;
    const std::string value = value_of(*match);
    Observation seen{.finding = {symptom.code, bind_some(symptom.message, {{"1", value}})},
                     .cause = symptom.cause,
                     .fixes = symptom.fixes,
                     .target = Arch::try_parse(bind_some(symptom.target, {{"1", value}}))};
    for (Fix& fix : seen.fixes) {
      fix.message = bind_some(fix.message, {{"1", value}});
      fix.command = bind_some(fix.command, {{"1", shell_line({value})}});
    }
    return seen;
  }
  return std::nullopt;
}

}  // namespace

std::string value_of(const Match& match) {
  Strings groups(match.groups.begin() + 1, match.groups.end());
  std::erase(groups, "");
  return join(groups, ".");
}

Situation read_paste(std::string_view bytes, const Knowledge& knowledge, const GpuNames& names) {
  const std::string text = clean(bytes);
  const Clues clues(text, knowledge);
  Situation situation{.gpus = gpus_in(text, knowledge, names),
                      .driver = clues.version("driver"),
                      .on_windows = clues.value("windows") && !clues.value("wsl"),
                      .python = clues.version("python"),
                      .glibc = clues.version("glibc"),
                      .toolkit = clues.version("toolkit"),
                      .installed = read_installation(clues),
                      .packages = read_packages(text)};
  const auto shown = std::ranges::find_if(knowledge.frameworks, [&](const Framework& framework) {
    return framework.signs && framework.signs->matches(text);
  });
  if (shown != knowledge.frameworks.end()) situation.framework = &*shown;
  for (const Symptom& symptom : knowledge.symptoms) {
    if (auto seen = observe(symptom, text)) situation.observations.push_back(std::move(*seen));
  }
  return situation;
}

}  // namespace oldgpu
