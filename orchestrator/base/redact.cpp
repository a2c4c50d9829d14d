#include "base/redact.hpp"

#include "base/regex.hpp"

namespace oldgpu {

std::string redact(std::string_view text) {
  static const Regex secret(
      R"((?i)(?<=://)[^/\s]+(?=@)|(?<=/t/)[\w-]{8,}(?=/)|[?&][\w-]*(?:token|key|signature|password)=\K[^&\s]+)");
  if (!contains(text, "://")) return std::string(text);
  return secret.replace_all(text, "***");
}

}  // namespace oldgpu
