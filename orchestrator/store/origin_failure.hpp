#pragma once

#include <functional>
#include <string>

#include "base/error.hpp"

namespace oldgpu {

/// Thrown when a tree of the plan cannot be fetched and another origin might serve.
struct OriginFailure : Error {
  OriginFailure(const Error& cause, std::string recipe) : Error(cause), recipe(std::move(recipe)) {}
  std::string recipe;  ///< Empty for the toolkit.
};

/// Calls `fetch`, and blames a failed download on the origin of `recipe`. It must fetch nothing
/// else: the next origin may be gigabytes, and would make another build.
inline void from_origin(const std::string& recipe, const std::function<void()>& fetch) try {
  fetch();
} catch (const Error& error) {
  if (error.fault == Fault::Download) throw OriginFailure(error, recipe);
  throw;
}

}  // namespace oldgpu
