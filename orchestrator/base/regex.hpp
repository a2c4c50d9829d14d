#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace oldgpu {

struct Match {
  std::size_t begin = 0;
  std::size_t end = 0;
  Strings groups;  ///< The whole match, then each group; empty where a group took no part.

  const std::string& operator[](std::size_t group) const { return groups.at(group); }
};

/// A PCRE2 pattern over bytes, in which ^ and $ match at each line.
/// std::regex would overflow the stack on the long lines that logs and pastes have.
class Regex {
 public:
  /// Throws an input error on bad syntax.
  explicit Regex(std::string pattern);

  const std::string& pattern() const { return pattern_; }
  std::optional<Match> find(std::string_view text, std::size_t from = 0) const;
  std::vector<Match> find_all(std::string_view text) const;
  bool matches(std::string_view text) const { return find(text).has_value(); }
  /// `replacement` is plain text.
  std::string replace_all(std::string_view text, std::string_view replacement) const;

 private:
  std::string pattern_;
  std::shared_ptr<void> code_;
};

}  // namespace oldgpu
