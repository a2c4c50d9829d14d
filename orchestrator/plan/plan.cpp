#include "plan/plan.hpp"

#include <fmt/format.h>

#include "base/lists.hpp"

namespace oldgpu {

std::string Plan::local_version() const {
  std::string text = fmt::format("cu{}{}", toolchain.cuda[0], toolchain.cuda[1]);
  for (const Arch arch : targets) text += ".sm" + arch.digits();
  return text;
}

Strings Plan::gencode_flags() const {
  return collect(targets, [](Arch arch) {
    return fmt::format("-gencode=arch=compute_{0},code=sm_{0}", arch.number);
  });
}

Build Plan::probe() const {
  Strings run{"ccache", "nvcc", "-std=c++14", "-O2", "-Wno-deprecated-gpu-targets"};
  append(run, gencode_flags());
  append(run, {"${recipe}/probe.cu", "-o", "${out}/oldgpu-probe-" + local_version()});
  return {.recipe = "probe",
          .version = toolchain.cuda,
          .env = common.env,
          .steps = {{.name = "compile", .run = run}},
          .step_scripts = {{"probe.cu", common.probe}}};
}

}  // namespace oldgpu
