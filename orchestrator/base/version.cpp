#include "base/version.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"

namespace oldgpu {

Version::Version(std::string_view text) {
  auto parsed = try_parse(text);
  if (!parsed) {
    throw Error(Fault::Input, "'{}' is not a version", text)
        .with_hint("write numbers with dots between them, such as 11.8");
  }
  *this = std::move(*parsed);
}

std::optional<Version> Version::try_parse(std::string_view text) {
  Version version;
  version.text_ = text;
  while (true) {
    const std::string_view digits = text.substr(0, text.find('.'));
    int part = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), part);
    if (error != std::errc() || end != digits.end() || digits.starts_with('-')) return std::nullopt;
    version.parts_.push_back(part);
    if (digits.size() == text.size()) return version;
    text.remove_prefix(digits.size() + 1);
  }
}

std::strong_ordering Version::compare_to_bound(const Version& bound) const {
  for (std::size_t i = 0; i < bound.size(); ++i) {
    if ((*this)[i] != bound[i]) return (*this)[i] <=> bound[i];
  }
  return std::strong_ordering::equal;
}

std::strong_ordering Version::operator<=>(const Version& other) const {
  return size() <= other.size() ? compare_to_bound(other) : 0 <=> other.compare_to_bound(*this);
}

Range::Range(std::string_view text) {
  constexpr std::array<std::string_view, 5> signs{">=", "<=", ">", "<", ""};  // As in Relation.
  for (const std::string& word : split(text, " ,")) {
    const auto* sign = std::ranges::find_if(signs, [&](auto s) { return word.starts_with(s); });
    const auto version = Version::try_parse(std::string_view(word).substr(sign->size()));
    if (!version) {
      throw Error(Fault::Input, "'{}' is not a version range", text)
          .with_hint(R"(write it like ">=11.0 <12", or "11.8" for one release)");
    }
    bounds_.push_back({static_cast<Relation>(sign - signs.begin()), *version});
  }
}

bool Range::contains(const Version& version) const {
  return std::ranges::all_of(bounds_, [&](const Bound& bound) {
    const auto order = version.compare_to_bound(bound.version);
    switch (bound.relation) {
      case Relation::AtLeast: return std::is_gteq(order);
      case Relation::AtMost: return std::is_lteq(order);
      case Relation::Above: return std::is_gt(order);
      case Relation::Below: return std::is_lt(order);
      case Relation::Same: break;
    }
    return std::is_eq(order);
  });
}

std::string Range::describe() const {
  if (bounds_.empty()) return "any";
  if (bounds_.size() == 2 && bounds_[0].relation == Relation::AtLeast &&
      bounds_[1].relation == Relation::AtMost) {
    return fmt::format("{} to {}", bounds_[0].version, bounds_[1].version);
  }
  constexpr std::array<std::string_view, 5> phrases{"{} or newer", "{} or older", "newer than {}",
                                                    "older than {}", "{}"};
  Strings parts;
  for (const Bound& bound : bounds_) {
    const auto phrase = phrases.at(static_cast<std::size_t>(bound.relation));
    parts.push_back(fmt::format(fmt::runtime(phrase), bound.version));
  }
  return join(parts, ", ");
}

}  // namespace oldgpu
