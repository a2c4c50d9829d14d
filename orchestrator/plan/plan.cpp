#include "plan/plan.hpp"

#include <fmt/format.h>

#include <utility>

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

std::vector<const Tree*> Plan::trees() const {
  std::vector all{&common.helpers, &toolchain.compiler, &toolchain.toolkit.tree,
                  &toolchain.cudnn_origin.tree};
  for (const Build& build : builds)
    append(all, {&build.source.tree, &build.tools, &build.libraries});
  return all;
}

std::vector<Tree*> Plan::trees() {
  return collect(std::as_const(*this).trees(),
                 [](const Tree* tree) { return const_cast<Tree*>(tree); });
}

Build Plan::probe() const {
  Strings run{"nvcc", "-std=c++14", "-O2", "-Wno-deprecated-gpu-targets"};
  append(run, gencode_flags());
  append(run, {"${recipe}/probe.cu", "-o", "${out}/" + probe_name()});
  return {.recipe = "probe",
          .version = toolchain.cuda,
          .env = common.env,
          .steps = {{.name = "compile", .run = run}},
          .step_scripts = {{"probe.cu", common.probe}}};
}

}  // namespace oldgpu
