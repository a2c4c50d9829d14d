#pragma once

#include <map>
#include <string>

#include "plan/plan.hpp"

namespace oldgpu {

/// A cache key made of named parts, so that a rebuild can say which of them changed.
using KeyParts = std::map<std::string, std::string>;

/// Text that differs exactly when the contents would. Mirrors and local paths are no part of it.
std::string identity(const Piece& piece);
std::string identity(const Tree& tree);

/// The parts that a build's own commands give, and those that its toolchain gives without
/// additions.
KeyParts commands_key(const Build& build);
KeyParts toolchain_key(const Plan& plan);

/// All in the plan that can change what a build's steps produce: never evidence, wording or checks.
KeyParts compile_key(const Plan& plan, const Build& build);

/// The names of the parts that differ.
Strings changed_parts(const KeyParts& before, const KeyParts& after);

/// Length-prefixed, so that no two lists give the same text.
std::string encode(const Strings& words);
std::string encode(const KeyParts& parts);

}  // namespace oldgpu
