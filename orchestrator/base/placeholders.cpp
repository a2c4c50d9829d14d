#include "base/placeholders.hpp"

#include <functional>

#include "base/error.hpp"

namespace oldgpu {
namespace {

std::string rewrite(std::string_view text, std::string_view escape,
                    const std::function<std::string(const std::string&)>& value_of) {
  std::string out;
  std::string_view rest = text;
  for (auto at = rest.find("${"); at != std::string_view::npos; at = rest.find("${")) {
    if (at > 0 && rest[at - 1] == '$') {
      out.append(rest.substr(0, at - 1)).append(escape);
      rest.remove_prefix(at + 2);
      continue;
    }
    const auto end = rest.find('}', at);
    if (end == std::string_view::npos)
      throw Error(Fault::Input, "'${{' is not closed in '{}'", text);
    out.append(rest.substr(0, at)).append(value_of(std::string(rest.substr(at + 2, end - at - 2))));
    rest.remove_prefix(end + 1);
  }
  return out.append(rest);
}

}  // namespace

Strings placeholders_in(std::string_view text) {
  Strings names;
  rewrite(text, "", [&](const std::string& name) { return names.emplace_back(name); });
  return names;
}

std::string bind_some(std::string_view text, const Bindings& bindings) {
  return rewrite(text, "$${", [&](const std::string& name) {
    return bindings.contains(name) ? bindings.at(name) : "${" + name + "}";
  });
}

std::string bind_all(std::string_view text, const Bindings& bindings) {
  return rewrite(text, "${", [&](const std::string& name) {
    if (!bindings.contains(name)) {
      throw Error(Fault::Input, "${{{}}} has no value where '{}' is used", name, text);
    }
    return bindings.at(name);
  });
}

}  // namespace oldgpu
