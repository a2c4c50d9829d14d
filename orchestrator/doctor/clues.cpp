#include "doctor/clues.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"

namespace oldgpu {
namespace {

/// A log may hold stray zero bytes, or start in the middle of a character.
std::string decode_leniently(std::string_view bytes) {
  try {
    return decode_text(bytes);
  } catch (const Error&) {
    std::string text(bytes.substr(is_marked_utf16(bytes) ? 2 : 0));
    std::erase(text, '\0');
    return text;
  }
}

}  // namespace

std::string clean_paste(std::string_view bytes) {
  static const Regex line_prefix(
      R"(^[ \t>]*(?:(?:\w{3} +\d+ \d\d:\d\d:\d\d|\d{4}-\d\d-\d\dT\S{8,30}) \S{1,64} [^\s:]{1,64}: ?)?(?:\[ *\d+\.\d+\] )?(?:NVRM: (?=[ a-z]))?)");
  // It names the board's maker, and often another model.
  static const Regex subsystem(
      R"(Subsystem: .{0,160}?(?=$|Flags:|Control:|Kernel |Physical |[0-9a-f]{2}:[0-9a-f]{2}\.\d))");
  static const Regex lost_space(
      R"((?<=\d|\d[a-zA-Z]|\dMX|\d Ti)(?=[A-Z][a-z]{2}|GPU|CUDA|cuDNN|NVIDIA|ERROR|OS:)|(?<=\b[1-9]x)(?=[A-Z]))");
  static const Regex spaces(R"((?:\s|\xC2\xA0|\\n(?![a-z])|```|\*\*|###)++)");
  std::string text = line_prefix.replace_all(strip_ansi(decode_leniently(bytes)), "");
  text = lost_space.replace_all(subsystem.replace_all(text, ""), " ");
  for (const char* quote : {"\xE2\x80\x98", "\xE2\x80\x99"}) text = replace_all(text, quote, "'");
  return spaces.replace_all(text, " ");
}

std::string value_of(const Match& match) {
  Strings groups(match.groups.begin() + 1, match.groups.end());
  std::erase(groups, "");
  return join(groups, ".");
}

void blank(std::string& text, const Match& match) {
  text.replace(match.begin, match.end - match.begin, match.end - match.begin, '#');
}

const std::vector<Regex>& Clues::patterns(const std::string& name) const {
  static const std::vector<Regex> none;
  const auto found = table_->find(name);
  return found != table_->end() ? found->second : none;
}

std::optional<std::string> Clues::value(const std::string& name) const {
  for (const Regex& pattern : patterns(name)) {
    if (const auto match = pattern.find(text_)) return value_of(*match);
  }
  return std::nullopt;
}

std::optional<Version> Clues::version(const std::string& name) const {
  return Version::try_parse(value(name).value_or(""));
}

std::optional<Arch> Clues::arch(const std::string& name) const {
  return Arch::try_parse(value(name).value_or(""));
}

std::vector<Match> Clues::all(const std::string& name) const {
  std::vector<Match> matches;
  for (const Regex& pattern : patterns(name)) append(matches, pattern.find_all(text_));
  return matches;
}

std::string Clues::without(const std::string& name) const {
  std::string rest(text_);
  for (const Match& match : all(name)) blank(rest, match);
  return rest;
}

std::string_view Surroundings::before(std::size_t begin) const {
  return text_.substr(begin - std::min(begin, reach), std::min(begin, reach));
}

bool Surroundings::is(const std::string& part, std::size_t begin, std::size_t end) const {
  return Clues(before(begin), *clues_).has(part + "_before") ||
         Clues(text_.substr(end, reach), *clues_).has(part + "_after");
}

bool Surroundings::is_list(std::size_t end, std::size_t begin) const {
  static const Regex joint(R"(\A(?: ?\d+ ?GB)?[ ,/`]*(?:or |and )?(?:an? )?`?\z)");
  return begin - end < reach && joint.matches(text_.substr(end, begin - end));
}

}  // namespace oldgpu
