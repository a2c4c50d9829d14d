#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doctor/situation.hpp"

namespace oldgpu {

/// A paste as one line of UTF-8, without its quoting, log prefixes and colours.
std::string clean_paste(std::string_view bytes);

/// The groups that took part, joined by dots.
std::string value_of(const Match& match);

/// Hides a match from later patterns, and moves nothing.
void blank(std::string& text, const Match& match);

/// Answers questions about one text from a table of patterns.
class Clues {
 public:
  Clues(std::string_view text, const ClueTable& table) : text_(text), table_(&table) {}

  std::optional<std::string> value(const std::string& name) const;
  bool has(const std::string& name) const { return value(name).has_value(); }
  std::optional<Version> version(const std::string& name) const;
  std::optional<Arch> arch(const std::string& name) const;
  std::vector<Match> all(const std::string& name) const;
  /// The text with every match blanked.
  std::string without(const std::string& name) const;

 private:
  const std::vector<Regex>& patterns(const std::string& name) const;

  std::string_view text_;
  const ClueTable* table_;
};

/// Tells from the words beside a name what part it has in the story.
class Surroundings {
 public:
  Surroundings(std::string_view text, const ClueTable& clues) : text_(text), clues_(&clues) {}

  std::string_view before(std::size_t begin) const;
  bool is_required(std::size_t begin, std::size_t end) const { return is("required", begin, end); }
  bool is_compared(std::size_t begin, std::size_t end) const { return is("compared", begin, end); }
  /// Whether only a comma or a conjunction stands between two names.
  bool is_list(std::size_t end, std::size_t begin) const;

 private:
  bool is(const std::string& part, std::size_t begin, std::size_t end) const;

  static constexpr std::size_t reach = 80;
  std::string_view text_;
  const ClueTable* clues_;
};

/// Sets the user's GPUs, by name, chip, PCI id or stated capability, and those said to work.
void read_gpus(const std::string& text, const Knowledge& knowledge, const GpuNames& names,
               Situation& situation);

/// The frameworks that the text names or shows, or whose own symptoms are among `observations`.
std::vector<Program> programs_in(const std::string& text, const Knowledge& knowledge,
                                 const std::vector<Observation>& observations);

}  // namespace oldgpu
