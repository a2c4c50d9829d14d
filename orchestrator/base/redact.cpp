#include "base/redact.hpp"

#include "base/regex.hpp"

namespace oldgpu {
namespace {

/// `rest` follows "://". What is safe is a host, a port and a path, and nothing else is kept.
std::string safe_part(std::string rest) {
  // An @ belongs to the path only after a plain host: a password may hold a slash.
  static const Regex plain_host(R"(\A(?:[\w-]+(?:\.[\w-]+)+|localhost|)/)");
  static const Regex after_path(R"((?s)[?;].*|#.*=.*)");
  static const Regex conda_token(R"((?<=/t/)[^/]{8,}(?=/))");
  const auto at = rest.rfind('@');
  if (at != std::string::npos && !plain_host.matches(rest)) {
    // Either the query holds an @ or the password a question mark, so neither side is safe.
    rest = rest.find('?') < at ? "***" : "***" + rest.substr(at);
  }
  return conda_token.replace_all(after_path.replace_all(rest, "?***"), "***");
}

}  // namespace

std::string redact(std::string_view text) {
  // A URL ends at a space, except in a password; punctuation after it is the sentence's.
  static const Regex url(
      R"((?<=://)(?:[^\s/@:\[]+:(?!\d+\b)[^@\n]{1,200}@)?(?:\S*\?\S*(?: [^\s&]*&\S*)*[^\s'":,.)>\]]|\S*[^\s'":,.)>\]])?)");
  // Proxies are often written with no scheme.
  static const Regex bare(R"((?<![^\s="'])(?!mailto:)[\w.%-]+:(?!//)[^\s"']+(?=@[\w.-]+:\d))");
  std::string hidden = contains(text, "@") ? bare.replace_all(text, "***") : std::string(text);
  if (!contains(hidden, "://")) return hidden;
  text = hidden;
  std::string safe;
  std::size_t done = 0;
  for (const Match& match : url.find_all(text)) {
    safe.append(text.substr(done, match.begin - done)).append(safe_part(match[0]));
    done = match.end;
  }
  return safe.append(text.substr(done));
}

}  // namespace oldgpu
