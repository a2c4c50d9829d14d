#include "cli/delivery.hpp"

#include "base/lists.hpp"
#include "cli/output.hpp"
#include "package/artifact.hpp"

namespace oldgpu {
namespace {

constexpr const char* constraints_file = "constraints.txt";

bool is_wheel(const Build& build) { return build.artifact.kind == Artifact::Kind::Wheel; }

std::string lock_name(const Plan& plan) {
  return result_stem(plan, plan.builds.back()) + ".lock.json";
}

Json file_json(const Product& product) {
  return {{"file", product.file.filename()},
          {"sha256", product.sha256},
          {"bytes", fs::file_size(product.file)}};
}

/// Pins our wheels beside those of earlier builds into the same folder.
fs::path write_constraints(const Outbox& outbox, const Strings& wheels) {
  const fs::path file = outbox.folder() / constraints_file;
  std::map<std::string, std::string> lines;
  Strings requirements = fs::exists(file) ? split(read_file(file), "\n") : Strings();
  append(requirements, collect(wheels, wheel_requirement));
  for (const auto& requirement : requirements)
    lines[requirement.substr(0, requirement.find('='))] = requirement + "\n";
  return outbox.write(constraints_file,
                      join(collect(lines, [](const auto& line) { return line.second; }), ""));
}

void print_result(const Plan& plan, const Proved& result, const fs::path& artifact,
                  const fs::path& manifest_file) {
  const Build& build = *result.build;
  int modules = 0;
  for (const Json& file : result.product.record.at("verification").at("files")) {
    if (file.at("rule") != "any") modules += file.at("modules").get<int>();
  }
  const auto on_gpu = std::ranges::count_if(result.checks, &Check::needs_gpu);
  std::vector<Strings> rows{
      {"artifact", fmt::format("{} ({})", artifact.string(), human_size(fs::file_size(artifact)))},
      {"manifest", manifest_file},
      {"made from", fmt::format("the {} origin, with cuda {} and gcc {}", build.source.name,
                                plan.toolchain.cuda, plan.toolchain.gcc)},
      {"scanned", fmt::format("{} of {} fatbins have a cubin for {}", modules, modules,
                              arch_names(plan.targets))},
      {"on the CPU",
       fmt::format("{} of the recipe's checks passed", std::ssize(result.checks) - on_gpu)},
      {"on a GPU", result.ran_on_gpu
                       ? fmt::format("the probe and {} of the recipe's checks passed", on_gpu)
                       : "nothing ran on a GPU: this machine has none that matches"}};
  for (const auto& limit : build.limits)
    rows.push_back({&limit == build.limits.data() ? "will not work" : "", limit});
  fmt::print("Built {} {} for {}\n{}", build.recipe, build.version, arch_names(plan.targets),
             table(rows, "  "));

  const Level reached = result.ran_on_gpu && plan.targets.size() == 1 ? Level::Ran : Level::Built;
  if (reached > build.evidence && build.can_add_evidence) {
    fmt::print(
        "That is more than the recipe records. Please add this to the evidence of version {} in "
        "recipes/{}/recipe.yaml:\n"
        "      - {{level: {}, origin: {}, cuda: \"{}\", sm: [{}]}}\n",
        build.version, build.recipe, reached, build.source.name, plan.toolchain.cuda,
        replace_all(arch_list(plan.targets), ",", ", "));
  }
}

}  // namespace

std::string result_stem(const Plan& plan, const Build& build) {
  const std::string python =
      plan.toolchain.python && is_wheel(build) ? "-py" + plan.toolchain.python->str() : "";
  return fmt::format("{}-{}+{}{}", build.recipe, build.version, plan.local_version(), python);
}

Json manifest(const Plan& plan, const Proved& result, const Product& probe) {
  Json verification = result.product.record.at("verification");
  verification["ran_on_gpu"] = result.ran_on_gpu;
  verification["checks"] = collect(result.checks, [](const Check& check) {
    return Json{{"name", check.name}, {"on", check.needs_gpu ? "gpu" : "cpu"}};
  });
  return {{"schema", 1},
          {"recipe", result.build->recipe},
          {"version", result.build->version.str()},
          {"origin", result.build->source.name},
          {"artifact", file_json(result.product)},
          {"probe", file_json(probe)},
          {"verification", verification},
          {"fixed_paths", result.product.record.at("fixed_paths")},
          {"cost", result.product.record.at("cost")},
          {"plan", to_json(plan)}};
}

void check_outbox(const Outbox& outbox, const Plan& plan) {
  outbox.check_free(lock_name(plan));
  for (const Build& build : plan.builds) {
    outbox.check_free(result_stem(plan, build) + ".manifest.json");
    outbox.check_free(is_wheel(build) ? constraints_file : result_stem(plan, build) + ".tar.gz");
  }
}

fs::path write_lock(const Outbox& outbox, const Plan& plan) {
  return outbox.write(lock_name(plan), dump(lock_json(plan)));
}

void deliver(const Outbox& outbox, const Plan& plan, const std::vector<Proved>& results,
             const Product& probe, bool as_json) {
  const fs::path probe_file = outbox.copy(probe.file, probe.sha256);
  Json json{{"schema", 1}, {"probe", probe_file}, {"lock", write_lock(outbox, plan)}};
  Strings wheels;
  for (const Proved& result : results) {
    const fs::path artifact = outbox.copy(result.product.file, result.product.sha256);
    const Json contents = manifest(plan, result, probe);
    const fs::path manifest_file =
        outbox.write(result_stem(plan, *result.build) + ".manifest.json", dump(contents));
    json["builds"].push_back({{"recipe", result.build->recipe},
                              {"artifact", artifact},
                              {"manifest", manifest_file},
                              {"verification", contents.at("verification")}});
    if (is_wheel(*result.build)) wheels.push_back(artifact);
    if (!as_json) print_result(plan, result, artifact, manifest_file);
  }
  const fs::path constraints = wheels.empty() ? "" : write_constraints(outbox, wheels);
  if (as_json) {
    fmt::print("{}", dump(json));
    return;
  }
  fmt::print("On the machine with the GPU (driver {} or newer), run:\n  {}\n",
             plan.toolchain.oldest_driver, shell_line({probe_file}));
  if (wheels.empty()) return;
  Strings install{"pip", "install", "-c", constraints};
  append(install, wheels);
  fmt::print("  {}\nPass the same -c to later installs, so that pip keeps these wheels.\n",
             shell_line(install));
}

}  // namespace oldgpu
