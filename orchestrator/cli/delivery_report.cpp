#include "cli/delivery_report.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "cli/output.hpp"
#include "verify/idle_kernels.hpp"

namespace oldgpu {
namespace {

IdleKernel read_idle(const Json& json) {
  return {json.at("name"), Arch::parse(json.at("sm").get<std::string>()), json.at("traps")};
}

void print_item(const Plan& plan, const Delivery::Item& item) {
  const Proved& result = item.result;
  const Build& build = result.build;
  int modules = 0;
  for (const Json& file : result.product.record.at("verification").at("files")) {
    if (file.at("rule") != "any") modules += file.at("modules").get<int>();
  }
  const auto on_gpu = std::ranges::count_if(result.checks, &Check::needs_gpu);
  std::vector<Strings> rows{
      {"artifact",
       fmt::format("{} ({})", item.artifact.string(), human_size(fs::file_size(item.artifact)))},
      {"manifest", item.manifest},
      {"made from", fmt::format("the {} origin, with cuda {} and gcc {}", build.source.name,
                                plan.toolchain.cuda, plan.toolchain.gcc)},
      {"scanned", modules == 0 ? "it holds no kernels: it loads or compiles them as it runs"
                               : fmt::format("{} of {} fatbins have a cubin for {}", modules,
                                             modules, arch_names(plan.targets))},
      {"on the CPU",
       fmt::format("{} of the recipe's checks passed", std::ssize(result.checks) - on_gpu)},
      {"on a GPU", !result.ran_on.empty()
                       ? fmt::format("the probe and {} of the recipe's checks passed on {}", on_gpu,
                                     arch_names(result.ran_on))
                       : "nothing ran on a GPU: this machine has none that matches"}};
  const auto add_rows = [&](const std::string& heading, const Strings& lines) {
    for (const auto& line : lines) rows.push_back({&line == lines.data() ? heading : "", line});
  };
  if (const Strings named = item.verification.at("replaced_architectures"); !named.empty()) {
    rows.push_back({"replaced", fmt::format("{}, which the project names, by {}", join(named, ", "),
                                            arch_names(plan.targets))});
  }
  const bool is_partial = item.verification.at("verdict") == "partial";
  if (is_partial)
    add_rows("idle kernels", describe(collect(item.verification.at("idle_kernels"), read_idle)));
  add_rows("will not work", build.limits);
  fmt::print("Built {} {} for {}{}\n{}", build.recipe, build.version, arch_names(plan.targets),
             is_partial ? ", but it is wrong or stops if it launches an idle kernel" : "",
             table(rows, "  "));

  const Level reached = result.ran_on == plan.targets ? Level::Ran : Level::Built;
  if (reached > build.evidence && build.can_add_evidence) {
    fmt::print(
        "That is more than the recipe records. Please add this to the evidence of {} {}:\n"
        "      - {{level: {}, origin: {}, cuda: \"{}\", sm: [{}]}}\n",
        build.recipe, build.version, reached, build.source.name, plan.toolchain.cuda,
        replace_all(arch_list(plan.targets), ",", ", "));
  }
}

Json delivery_json(const Delivery& delivery) {
  const auto item_json = [](const Delivery::Item& item) {
    return Json{{"recipe", item.result.build.recipe},
                {"artifact", item.artifact},
                {"manifest", item.manifest},
                {"verification", item.verification}};
  };
  return {{"schema", 1},
          {"probe", delivery.probe},
          {"lock", delivery.lock},
          {"constraints", delivery.constraints.empty() ? Json() : Json(delivery.constraints)},
          {"builds", collect(delivery.items, item_json)}};
}

}  // namespace

void report(const Delivery& delivery, bool as_json) {
  if (as_json) {
    fmt::print("{}", dump(delivery_json(delivery)));
    return;
  }
  Strings install{"pip", "install", "-c", delivery.constraints};
  const auto is_from_folder = [](const Build& build) {
    return find_by(build.source.tree.pieces, &Piece::kind, Piece::Kind::Folder) != nullptr;
  };
  // A folder changes under one version, and pip would keep what it installed before.
  if (std::ranges::any_of(delivery.plan.builds, is_from_folder))
    install.emplace_back("--force-reinstall");
  for (const Delivery::Item& item : delivery.items) {
    print_item(delivery.plan, item);
    if (item.artifact.extension() == ".whl") install.push_back(item.artifact);
  }
  fmt::print("On the machine with the GPU (driver {} and glibc {}, or newer), run:\n  {}\n",
             delivery.plan.toolchain.oldest_driver, delivery.plan.toolchain.oldest_glibc,
             shell_line({delivery.probe}));
  if (!delivery.constraints.empty())
    fmt::print("  {}\nPass the same -c to later installs, so that pip keeps these wheels.\n",
               shell_line(install));
}

}  // namespace oldgpu
