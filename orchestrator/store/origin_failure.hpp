#pragma once

#include <functional>
#include <string>

#include "base/error.hpp"

namespace oldgpu {

/// A tree of the plan that can come from several origins.
struct Supply {
  enum class Kind : std::uint8_t { Toolkit, Source };
  Kind kind;
  std::string recipe;

  static Supply toolkit() { return {Kind::Toolkit, {}}; }
  static Supply source_of(std::string recipe) { return {Kind::Source, std::move(recipe)}; }
  auto operator<=>(const Supply&) const = default;
};

/// Thrown when a supply cannot be fetched and another origin might serve.
struct OriginFailure : Error {
  OriginFailure(const Error& cause, Supply supply) : Error(cause), supply(std::move(supply)) {}
  Supply supply;
};

/// Calls `fetch`, and blames a failed download on the supply's origin. It must fetch nothing else:
/// the next origin may be gigabytes, and would make another build.
inline void from_origin(const Supply& supply, const std::function<void()>& fetch) try {
  fetch();
} catch (const Error& error) {
  if (error.fault == Fault::Download) throw OriginFailure(error, supply);
  throw;
}

}  // namespace oldgpu
