#include "catalog/toolchains.hpp"

#include <algorithm>
#include <utility>

#include "catalog/yaml.hpp"

namespace oldgpu {
namespace {

RuntimeWheel read_wheel(const Yaml& yaml) {
  yaml.only({"requirement", "folder", "libraries"});
  return {yaml["requirement"].text(), yaml["folder"].text(), yaml.texts("libraries")};
}

OpenedNames read_opens(const Yaml& yaml) {
  OpenedNames opens;
  for (const auto& entry : yaml.entries("opens"))
    opens[entry.first] = yaml["opens"].texts(entry.first);
  return opens;
}

Version glibc(const Yaml& yaml) { return yaml.version("glibc").value_or(Version("2.17")); }

std::vector<Origin> read_origins(const Yaml& yaml) {
  if (yaml["origins"].items().empty())
    throw yaml["origins"].error("a toolkit needs at least one origin");
  return yaml.list("origins", read_origin);
}

Toolkit read_lowered(const Yaml& yaml, Toolkit toolkit) {
  yaml.only({"sm", "libraries", "gcc", "origins", "wheels", "additions"});
  toolkit.lowering = {collect(yaml["sm"].items(), &Yaml::arch), yaml["libraries"].version()};
  toolkit.gcc = yaml["gcc"].range();
  toolkit.origins = read_origins(yaml);
  toolkit.wheels = yaml.list("wheels", read_wheel);
  return toolkit;
}

}  // namespace

const Toolkit& Toolkit::for_targets(const Archs& targets) const {
  const auto needs_it = [&](Arch arch) { return has(lowered->lowering->sm, arch); };
  return lowered && std::ranges::any_of(targets, needs_it) ? *lowered : *this;
}

Toolkit read_toolkit(const Yaml& yaml) {
  yaml.only({"schema", "version", "driver", "gcc", "visual_studio", "glibc", "origins", "wheels",
             "opens", "lowered", "additions"});
  Toolkit toolkit{.version = yaml["version"].version(),
                  .driver = yaml["driver"].version(),
                  .gcc = yaml["gcc"].range(),
                  .visual_studio = yaml.text("visual_studio"),
                  .glibc = glibc(yaml),
                  .origins = read_origins(yaml),
                  .wheels = yaml.list("wheels", read_wheel),
                  .opens = read_opens(yaml)};
  if (const auto lowered = yaml.find("lowered"))
    toolkit.lowered = std::make_shared<const Toolkit>(read_lowered(*lowered, toolkit));
  return toolkit;
}

Compiler read_compiler(const Yaml& yaml) {
  yaml.only({"schema", "version", "pieces", "links", "finish"});
  return {yaml["version"].version(), read_tree(yaml)};
}

Cudnn read_cudnn(const Yaml& yaml) {
  yaml.only({"schema", "version", "cuda", "sm", "glibc", "origin", "wheels", "opens"});
  return {.version = yaml["version"].version(),
          .cuda = yaml["cuda"].range(),
          .sm = yaml["sm"].range(),
          .glibc = glibc(yaml),
          .origin = read_origin(yaml["origin"]),
          .wheels = yaml.list("wheels", read_wheel),
          .opens = read_opens(yaml)};
}

std::vector<Generation> read_generations(const Yaml& yaml) {
  return yaml.only({"schema", "generations"}).list("generations", [](const Yaml& item) {
    item.only({"name", "sm", "first_cuda", "last_cuda", "last_driver", "last_cudnn"});
    return Generation{.name = item["name"].text(),
                      .sm = collect(item["sm"].items(), &Yaml::arch),
                      .first_cuda = item["first_cuda"].version(),
                      .last_cuda = item.version("last_cuda"),
                      .last_driver = item.version("last_driver"),
                      .last_cudnn = item.version("last_cudnn")};
  });
}

Programs read_programs(const Yaml& yaml) {
  yaml.only({"schema", "from_host", "pinned", "shims", "former_env"});
  Programs programs{.from_host = split(yaml["from_host"].text(), " \n")};
  for (const auto& entry : yaml.entries("pinned"))
    programs.pinned[entry.first] = yaml["pinned"].texts(entry.first);
  for (const Yaml& name : yaml["shims"].items())
    programs.shims[name.text()] = read_catalog_file(name, name.text(), "shims");
  for (const auto& [name, value] : yaml.entries("former_env"))
    programs.former_env[name] = value.text();
  return programs;
}

Common read_common(const Yaml& yaml) {
  yaml.only({"schema", "env", "pythons", "probe", "debian_archive", "pieces"});
  Common common{.helpers = read_tree(yaml),
                .pythons = yaml.list("pythons", [](const Yaml& item) { return item.version(); }),
                .probe = read_catalog_file(yaml["probe"], yaml["probe"].text()),
                .debian_archive = yaml["debian_archive"].text()};
  for (const auto& [name, value] : yaml["env"].entries()) common.env[name] = value.text();
  return common;
}

}  // namespace oldgpu
