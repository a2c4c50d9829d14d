#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "sys/files.hpp"

namespace oldgpu {

/// All digests are SHA-256 in lower-case hex.
std::string sha256(std::string_view bytes);
std::string sha256_of_file(const fs::path& path);
/// `next` yields blocks, and an empty one at the end.
std::string sha256_of_stream(const std::function<std::string_view()>& next);
/// Covers the names, contents, execute bits and link targets under `root`.
std::string sha256_of_tree(const fs::path& root);

/// A hex digest as a wheel's RECORD spells it: URL-safe base64 with no padding.
std::string hex_to_base64url(std::string_view hex);

}  // namespace oldgpu
