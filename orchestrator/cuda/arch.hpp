#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/version.hpp"

namespace oldgpu {

/// A compute capability: 35 is sm_35.
struct Arch {
  int number = 0;

  /// Reads 35, 3.5, sm_35 or compute_35. Throws an input error on anything else.
  static Arch parse(std::string_view text);
  static std::optional<Arch> try_parse(std::string_view text);

  int major() const { return number / 10; }
  int minor() const { return number % 10; }
  std::string digits() const { return std::to_string(number); }
  std::string name() const { return "sm_" + digits(); }
  /// For comparing with a range such as ">=35 <=90".
  Version as_version() const { return Version(digits()); }

  auto operator<=>(const Arch&) const = default;
};

inline std::string format_as(Arch arch) { return arch.name(); }

using Archs = std::vector<Arch>;

/// Reads a list split by commas, semicolons or spaces. The result is sorted and has no repeats.
Archs parse_archs(std::string_view text);
Archs sorted_archs(Archs archs);
/// "sm_35, sm_37"
std::string arch_names(const Archs& archs);
/// "35,37", as --sm takes it.
std::string arch_list(const Archs& archs);

}  // namespace oldgpu
