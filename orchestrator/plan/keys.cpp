#include "plan/keys.hpp"

#include <fmt/format.h>

#include "base/lists.hpp"

namespace oldgpu {

std::string encode(const Strings& words) {
  std::string text;
  for (const auto& word : words) text += fmt::format("{}:{}", word.size(), word);
  return text;
}

std::string encode(const KeyParts& parts) {
  return encode(
      collect(parts, [](const auto& part) { return encode(Strings{part.first, part.second}); }));
}

std::string identity(const Piece& piece) {
  const bool named_by_tag = piece.is_pinned_by_tag();
  Strings words{named_by_tag ? piece.name + piece.pin : piece.pin, encode(piece.skip)};
  for (const auto& [from, to] : piece.take) append(words, {from, to});
  return encode(words);
}

std::string identity(const Tree& tree) {
  const Strings pieces = collect(tree.pieces, [](const Piece& piece) { return identity(piece); });
  return encode(Strings{encode(pieces), encode(tree.solve), encode(tree.links),
                        tree.finish ? tree.finish->sha256 : ""});
}

KeyParts compile_key(const Plan& plan, const Build& build) {
  const Toolchain& toolchain = plan.toolchain;
  KeyParts parts{
      {"source", identity(build.source.tree)},
      {"patches",
       encode(collect(build.patches, [](const Patch& patch) { return patch.file.sha256; }))},
      {"toolkit", toolchain.cuda.str() + toolchain.toolkit.name + identity(toolchain.toolkit.tree)},
      {"compiler", identity(toolchain.compiler)},
      {"cudnn", identity(toolchain.cudnn_origin.tree)},
      {"tools", identity(build.tools)},
      {"libraries", identity(build.libraries)},
      {"steps", encode(collect(build.steps, [](const Step& step) {
         return encode(Strings{step.directory, encode(step.run)});
       }))}};
  for (const auto& [name, value] : build.env) parts["variable " + name] = value;
  for (const auto& [name, script] : build.step_scripts) parts["script " + name] = script.sha256;
  return parts;
}

Strings changed_parts(const KeyParts& before, const KeyParts& after) {
  KeyParts both = after;
  both.insert(before.begin(), before.end());
  Strings names;
  for (const auto& part : both) {
    if (!has(before, part) || !has(after, part)) names.push_back(part.first);
  }
  return names;
}

}  // namespace oldgpu
