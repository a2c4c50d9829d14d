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

/// Only what decides the artifacts' bytes. It holds no local path and no mirror's address.
Json lock_json(const Plan& plan);

/// The request that a lock file's plan answers. Throws an input error if it is not a lock file.
Request request_from_lock(const Json& lock);

/// Takes from the lock what the catalog leaves open: solved packages and the commits behind tags.
void apply_lock(const Json& lock, Plan& plan);

/// One line for each value that differs between a lock and a plan.
Strings lock_differences(const Json& lock, const Plan& plan);

}  // namespace oldgpu
