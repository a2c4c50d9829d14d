#include "base/lists.hpp"
#include "doctor/clues.hpp"

namespace oldgpu {
namespace {

bool names(const Framework& framework, const std::string& text) {
  return framework.signs && framework.signs->matches(text);
}

/// Reads what a text says of one framework, and not what it says of the others beside it.
class ProgramClues {
 public:
  ProgramClues(const std::string& text, const Framework& framework, const Knowledge& knowledge)
      : text_(&text), framework_(&framework), knowledge_(&knowledge) {}

  /// From the first pattern that matches at all.
  Strings values(const std::string& clue) const {
    for (const ClueTable* table : {&framework_->clues, &knowledge_->clues}) {
      if (!table->contains(clue)) continue;
      for (const Regex& pattern : table->at(clue)) {
        Strings found = values_of(pattern);
        if (!found.empty()) return found;
      }
    }
    return {};
  }
  std::string value(const std::string& clue) const {
    const Strings found = values(clue);
    return found.empty() ? "" : found.front();
  }
  /// Of several, the newest is the one that stopped working.
  std::optional<Version> version(const std::string& clue) const {
    std::optional<Version> newest;
    for (const std::string& text : values(clue))
      newest = std::max(newest, Version::try_parse(text));
    return newest;
  }

 private:
  Strings values_of(const Regex& pattern) const {
    if (contains(pattern.pattern(), "${name}")) {
      std::string called = framework_->called;
      if (called.empty() && framework_->signs) called = framework_->signs->pattern();
      if (called.empty() || contains(framework_->name, "${")) return {};
      const Regex own(replace_all(pattern.pattern(), "${name}", "(?<![\\w-])(?:" + called + ")"));
      return collect(own.find_all(*text_), value_of);
    }
    Strings found;
    for (const Match& match : pattern.find_all(*text_)) {
      const auto is_named = [&](const Framework& other) { return names(other, match[0]); };
      if (is_named(*framework_) || std::ranges::none_of(knowledge_->frameworks, is_named))
        found.push_back(value_of(match));
    }
    return found;
  }

  const std::string* text_;
  const Framework* framework_;
  const Knowledge* knowledge_;
};

Installation read_installation(const ProgramClues& clues) {
  Installation installed{.version = clues.version("version"),
                         .cuda = clues.version("cuda"),
                         .cudnn = clues.version("cudnn"),
                         .is_unofficial = !clues.values("unofficial").empty(),
                         .oldest = Arch::try_parse(clues.value("oldest")),
                         .newest = Arch::try_parse(clues.value("newest"))};
  static const Regex image(R"((sm_?|compute_|- )(\d+\.?\d))");
  for (const Match& match : image.find_all(clues.value("archs"))) {
    if (const auto arch = Arch::try_parse(match[2]))
      (match[1] == "compute_" ? installed.ptx : installed.cubins).push_back(*arch);
  }
  return installed;
}

/// Reads pip's specifiers, or a release with "+" or "or newer" after it.
std::optional<Range> read_pin(const std::string& text) {
  static const Regex bound(R"(([<>]=?|~=)? ?(\d{1,6}(?:\.\d{1,6})*)(\+| or)?)");
  Strings bounds;
  for (const Match& match : bound.find_all(text)) {
    const std::string& number = match[2];
    if (match[1] == "~=") {
      append(bounds, {">=" + number, number.substr(0, number.rfind('.'))});
    } else if (match[1] == ">" || match[1] == "<=") {
      // To pip, 2.8 is 2.8.0 here, and not every 2.8.x.
      bounds.push_back(match[1] + number + ".0");
    } else {
      bounds.push_back((match[3].empty() ? match[1] : ">=") + number);
    }
  }
  return bounds.empty() ? std::nullopt : std::optional(Range(join(bounds, " ")));
}

}  // namespace

std::vector<Program> programs_in(const std::string& text, const Knowledge& knowledge,
                                 const std::vector<Observation>& observations) {
  const std::string story = Clues(text, knowledge.clues).without("listing");
  std::vector<Program> programs;
  for (const Framework& framework : knowledge.frameworks) {
    Program program{.framework = &framework, .name = framework.name};
    const auto named = framework.signs ? framework.signs->find(story) : std::nullopt;
    const auto traces = framework.traces ? framework.traces->find_all(story) : std::vector<Match>();
    if (!named && traces.empty() && !(framework.hints && framework.hints->matches(story)) &&
        find_by(observations, &Observation::owner, &framework) == nullptr)
      continue;
    if (named) {
      const bool works = Surroundings(story, knowledge.clues).is_compared(named->begin, named->end);
      program.first_named = named->begin + (works ? story.size() : 0);
    }
    if (!traces.empty()) program.last_trace = traces.back().begin;
    if (named)
      program.name = bind_some(program.name,
                               {{"1", lower(value_of(traces.empty() ? *named : traces.back()))}});
    const ProgramClues clues(text, framework, knowledge);
    if (traces.empty() && !clues.values("disclaimed").empty()) continue;
    program.installed = read_installation(clues);
    program.pin = read_pin(clues.value("pin"));
    programs.push_back(std::move(program));
  }
  return programs;
}

}  // namespace oldgpu
