#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oldgpu {

/// Dotted numbers that keep their spelling: 3.10 is not 3.1, and 470.256.02 keeps its zero.
class Version {
 public:
  Version() = default;
  /// Throws an input error unless `text` is dotted numbers.
  explicit Version(std::string_view text);
  static std::optional<Version> try_parse(std::string_view text);

  const std::string& str() const { return text_; }
  std::size_t size() const { return parts_.size(); }
  /// A part that is not spelt out is zero.
  int operator[](std::size_t index) const { return index < parts_.size() ? parts_[index] : 0; }

  /// Compares only as many parts as `bound` has, so 11.8.89 is equal to the bound 11.8.
  std::strong_ordering compare_to_bound(const Version& bound) const;
  bool starts_with(const Version& prefix) const { return std::is_eq(compare_to_bound(prefix)); }

  std::strong_ordering operator<=>(const Version& other) const;
  bool operator==(const Version& other) const { return std::is_eq(*this <=> other); }

 private:
  std::string text_;
  std::vector<int> parts_;
};

inline const std::string& format_as(const Version& version) { return version.str(); }

/// Bounds that must all hold, such as ">=11.0 <12". A bare "11.8" means every 11.8.x.
class Range {
 public:
  /// Holds every version.
  Range() = default;
  /// Throws an input error on bad syntax.
  explicit Range(std::string_view text);

  bool contains(const Version& version) const;
  /// For people: "11.0 or newer, older than 12".
  std::string describe() const;

 private:
  enum class Relation : std::uint8_t { AtLeast, AtMost, Above, Below, Same };
  struct Bound {
    Relation relation;
    Version version;
  };
  std::vector<Bound> bounds_;
};

}  // namespace oldgpu
