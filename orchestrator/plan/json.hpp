#pragma once

#include <nlohmann/json.hpp>

#include "plan/resolve.hpp"

namespace oldgpu {

using Json = nlohmann::ordered_json;

template <typename T>
Json text_or_null(const std::optional<T>& value) {
  return value ? Json(value->str()) : Json();
}

/// Indented, with a final newline. Bytes that are not UTF-8 are replaced.
std::string dump(const Json& json);

/// What `plan --json` prints: the lock's content, with evidence, reasons and rejections.
Json to_json(const Resolution& resolution);
Json to_json(const Plan& plan);

/// The whole plan, with its patches and scripts. It holds no local path, mirror or secret.
Json lock_json(const Plan& plan);

/// What an artifact says of itself: the inputs of its own build, whatever was built beside it.
Json provenance_json(const Plan& plan, const Build& build);

/// The plan's patches and scripts, and whether a lock file carries one or only names its hash.
std::vector<const CatalogFile*> files_of(const Plan& plan);
bool is_carried(const CatalogFile& file);

/// In JSON, a word with a secret in a URL is redacted and followed by this and the start of its
/// SHA-256: enough to notice a change, and too little to confirm a guess.
inline constexpr const char* withheld_mark = "#withheld-";
inline constexpr std::size_t withheld_digits = 3;

}  // namespace oldgpu
