#include "index/manifests.hpp"

#include "base/lists.hpp"
#include "plan/json.hpp"

namespace oldgpu {
namespace {

BuildIdentity identity_of(const Json& build, const Json& plan) {
  return {fmt::format("{} {}", build.at("recipe").get<std::string>(),
                      build.at("version").get<std::string>()),
          Json::array({build.at("options"), plan.at("targets"), plan.at("toolchain").at("cuda"),
                       plan.at("toolchain").at("python")})
              .dump()};
}

Strings proof_in(const Json& verification, const Json& plan) {
  Strings on_cpu;
  Strings on_gpu;
  for (const Json& check : verification.at("checks"))
    (check.at("on") == "gpu" ? on_gpu : on_cpu).push_back(check.at("name"));
  Strings proved{
      fmt::format("Built with CUDA {}", plan.at("toolchain").at("cuda").get<std::string>())};
  if (!on_cpu.empty()) proved.push_back("Checked on the CPU: it " + join(on_cpu, "; it "));
  if (!verification.at("ran_on_gpu").get<bool>()) {
    proved.emplace_back("Not run on a GPU");
    return proved;
  }
  // The manifest does not say which of several targets it was.
  const std::string where = plan.at("targets").size() == 1 ? "such a GPU" : "one of its GPUs";
  proved.push_back(on_gpu.empty()
                       ? "Only its toolchain's probe was run on " + where
                       : fmt::format("Checked on {}: it {}", where, join(on_gpu, "; it ")));
  return proved;
}

Manifest manifest_in(const Json& json) {
  const Json& plan = json.at("plan");
  Manifest manifest{.file = json.at("artifact").at("file"),
                    .sha256 = json.at("artifact").at("sha256"),
                    .targets = collect(plan.at("targets").get<Strings>(), Arch::parse),
                    .proved = proof_in(json.at("verification"), plan)};
  manifest.is_partial = json.at("verification").at("verdict") == "partial";
  Strings depends;
  for (const Json& build : plan.at("builds")) {
    if (build.at("recipe") != json.at("recipe")) continue;
    manifest.build = identity_of(build, plan);
    manifest.limits = build.at("limits").get<Strings>();
    for (const Json& omission : build.at("without"))
      manifest.limits.push_back("Built without " + omission.at("feature").get<std::string>());
    depends = build.at("depends").get<Strings>();
  }
  for (const Json& build : plan.at("builds")) {
    if (has(depends, build.at("recipe").get<std::string>()) &&
        build.value("/artifact/kind"_json_pointer, "wheel") == "wheel")
      manifest.wheels_under.push_back(identity_of(build, plan));
  }
  return manifest;
}

}  // namespace

Manifest read_manifest(const fs::path& file) try {
  constexpr int deepest = 32;
  const auto within_limits = [](int depth, Json::parse_event_t, const Json&) {
    return depth <= deepest;
  };
  return manifest_in(Json::parse(read_text(file, 16 << 20), within_limits));
} catch (const Json::exception& cause) {
  throw Error(Fault::Input, "{} is damaged, or is not one of oldgpu's manifests", file.string())
      .with_notes({cause.what()})
      .with_hint("copy it again, or move it out of the folder");
}

}  // namespace oldgpu
