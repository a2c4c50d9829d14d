#include "base/lists.hpp"
#include "base/redact.hpp"
#include "cli/commands.hpp"
#include "cli/order_flags.hpp"
#include "cli/output.hpp"
#include "cli/ready_made.hpp"
#include "plan/json.hpp"

namespace oldgpu {
namespace {

void print_list(const std::string& heading, const Strings& lines,
                const std::string& indent = "  ") {
  if (lines.empty()) return;
  fmt::print("{}{}:\n", indent, heading);
  for (const auto& line : lines) fmt::print("{}  {}\n", indent, redact(line));
}

std::string describe_origin(const Origin& origin, const Strings& others) {
  std::string text = origin.name + (origin.untried ? " (untried)" : "");
  for (const Piece& piece : origin.tree.pieces) {
    if (piece.is_pinned_by_tag())
      text += fmt::format(", pinned only by {}; the lock file records its commit", piece.pin);
  }
  return others.empty() ? text : text + "; failing that, " + join(others, ", ");
}

void print_build(const Build& build, const Plan& plan) {
  const Strings meanings{"untried: never compiled for this target", "configured, but not compiled",
                         "compiled, scanned and checked on the CPU, but not run on this GPU",
                         "run on this GPU"};
  fmt::print("\n{} {}\n", build.recipe, build.version);
  fmt::print("  evidence: {} ({})\n", build.evidence,
             meanings.at(static_cast<std::size_t>(build.evidence)));
  for (const auto& note : build.evidence_notes) fmt::print("    {}\n", note);
  fmt::print("  source: {}\n", describe_origin(build.source, build.other_origins));
  fmt::print("  needs: about {} of CPU time, {} GiB of memory for each job, {} GiB of disk\n",
             human_duration(build.resources.cpu_minutes * 60), build.resources.memory_per_job_gib,
             build.resources.disk_gib);
  print_list("options", collect(build.options, [](const auto& option) {
               return option.first + "=" + option.second;
             }));
  print_list("patches", collect(build.patches, [](const Patch& patch) {
               return patch.file.name + ": " + patch.because;
             }));
  print_list("built without", collect(build.without, [](const Omission& off) {
               return off.feature + ": " + off.because;
             }));
  print_list("will not work", build.limits);
  Strings variables;
  for (const auto& variable : build.env) {
    if (!has(plan.common.env, variable))
      variables.push_back(variable.first + "=" + shell_line({variable.second}));
  }
  print_list("variables", variables);
  print_list("steps", collect(build.steps, [](const Step& step) {
               return step.name + ": " + shell_line(step.run);
             }));
}

struct PlanCommand {
  OrderFlags what;

  void declare(const Flags& flags) { what.declare(flags); }

  int run(const Globals& globals) const;
};

int PlanCommand::run(const Globals& globals) const {
  const Context context = globals.context();
  const Order order = what.read(context, globals);
  const Resolution resolution = resolve(order);
  if (const std::string notice = ready_made_notice(order); !notice.empty() && !globals.json)
    fmt::print("{}\n\n", notice);
  if (!resolution.plan) return refuse(resolution, globals);
  if (globals.json) {
    fmt::print("{}", dump(to_json(resolution)));
    return Yes;
  }
  const Plan& plan = *resolution.plan;
  const Toolchain& toolchain = plan.toolchain;
  Strings reasons = plan.reasons;
  reasons.push_back("toolkit origin: " +
                    (toolchain.installed_toolkit
                         ? "installed at " + toolchain.installed_toolkit->string()
                         : describe_origin(toolchain.toolkit, toolchain.other_toolkit_origins)));
  print_list("Plan for " + arch_names(plan.targets), reasons, "");
  for (const Build& build : plan.builds) print_build(build, plan);
  const auto rows = collect(resolution.rejected, [](const Rejection& rejection) {
    return Strings{rejection.candidate, rejection.reason};
  });
  if (!rows.empty()) fmt::print("\nRejected:\n{}", table(rows, "  "));
  return Yes;
}

}  // namespace

void add_plan(Parser& parser) {
  parser.add<PlanCommand>(
      {"plan", "Show what build would do, and why", "plan demo --gpu 'Tesla K80'"});
}

}  // namespace oldgpu
