#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace oldgpu {

using Bindings = std::map<std::string, std::string>;

/// The names of the `${name}` placeholders in `text`. `$${` is a literal `${`.
/// Throws an input error if one is not closed.
Strings placeholders_in(std::string_view text);

/// Replaces the placeholders that `bindings` has, and leaves the rest for a later `bind_all`.
std::string bind_some(std::string_view text, const Bindings& bindings);

/// Replaces every placeholder and undoes escapes. Throws an input error if one has no value.
std::string bind_all(std::string_view text, const Bindings& bindings);

}  // namespace oldgpu
