#include "pipeline/proof.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "build/checks.hpp"

namespace oldgpu {

std::optional<MatchingGpus> matching_gpus(const Graphics& graphics, const Archs& targets) {
  // The driver numbers the GPUs in the order that CUDA_VISIBLE_DEVICES names them.
  const Strings visible = split(graphics.visible.value_or(""), ", ");
  Strings devices;
  Archs sm;
  for (std::size_t i = 0; i < graphics.usable.size(); ++i) {
    const Arch arch = graphics.usable[i].sm.front();
    // A check uses the first GPU that it sees, so only that one's architecture is proved.
    if (!has(targets, arch) || (!sm.empty() && arch != sm.front())) continue;
    devices.push_back(i < visible.size() ? visible[i] : std::to_string(i));
    sm = {arch};
  }
  if (devices.empty()) return std::nullopt;
  return MatchingGpus{join(devices, ","), sm};
}

Proved prove(Builder& builder, const Build& build, const std::optional<MatchingGpus>& gpus) {
  Proved result{
      .build = build, .product = builder.product(build), .ran_on = gpus ? gpus->sm : Archs()};
  std::ranges::copy_if(build.checks, std::back_inserter(result.checks),
                       [&](const Check& check) { return gpus || !check.needs_gpu; });
  if (result.checks.empty()) return result;

  Strings identity{result.product.sha256, encode(build.check_packages)};
  for (const Check& check : result.checks) identity.push_back(encode(check.run));
  for (const auto& [name, script] : build.check_scripts) append(identity, {name, script.sha256});
  const Cache& cache = builder.store().cache();
  const fs::path passed = cache.results() / entry_name("passed-" + build.recipe, encode(identity));
  if (fs::exists(passed) && !gpus && !builder.settings().fresh) return result;

  std::vector<fs::path> artifacts = builder.dependencies(build);
  artifacts.push_back(result.product.file);
  TempDir logs(cache.scratch());
  try {
    run_checks(builder.plan(), build, result.checks, artifacts, builder.store(),
               logs / "checks.log", gpus ? std::optional(gpus->devices) : std::nullopt,
               builder.settings().progress);
  } catch (...) {
    logs.keep();
    throw;
  }
  if (!cache.is_read_only()) write_file(passed, "");
  return result;
}

}  // namespace oldgpu
