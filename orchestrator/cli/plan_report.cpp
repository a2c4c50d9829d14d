#include "cli/plan_report.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/redact.hpp"
#include "cli/output.hpp"

namespace oldgpu {
namespace {

std::string headed_list(const std::string& heading, const Strings& lines,
                        const std::string& indent = "  ") {
  std::string text = lines.empty() ? "" : fmt::format("{}{}:\n", indent, heading);
  for (const auto& line : lines) text += fmt::format("{}  {}\n", indent, redact(line));
  return text;
}

std::string describe_origin(const Origin& origin, const Strings& others = {}) {
  std::string text = origin.name + (origin.untried ? " (untried)" : "");
  for (const Piece& piece : origin.tree.pieces) {
    if (piece.is_pinned_by_tag())
      text += fmt::format(", pinned only by {}; the lock file records its commit", piece.pin);
  }
  return others.empty() ? text : text + "; failing that, " + join(others, ", ");
}

std::string describe_evidence(Level level) {
  const Strings meanings{
      "planned: never compiled for this target in this form", "configured, but not compiled",
      "built and checked on the CPU, but not run on this GPU", "ran on this GPU"};
  return meanings.at(static_cast<std::size_t>(level));
}

std::string describe_cost(const Resources& cost) {
  return fmt::format("about {} of CPU time, {} GiB of memory a job, {} GiB of disk",
                     human_duration(cost.cpu_minutes * 60), cost.memory_per_job_gib, cost.disk_gib);
}

std::string describe_toolchain(const Toolchain& toolchain) {
  std::string text = fmt::format("cuda {}", toolchain.cuda);
  if (toolchain.is_lowered) text += " (lowered)";
  if (toolchain.installed_toolkit) text += " at " + toolchain.installed_toolkit->string();
  if (toolchain.toolkit.untried) text += " (untried)";
  text += fmt::format(", gcc {}", toolchain.gcc);
  if (toolchain.cudnn) text += fmt::format(", cudnn {}", *toolchain.cudnn);
  if (toolchain.python) text += fmt::format(", python {}", *toolchain.python);
  return text;
}

std::string build_in_full(const Build& build, const Plan& plan) {
  std::string text = fmt::format("\n{} {}\n  evidence: {}\n", build.recipe, build.version,
                                 describe_evidence(build.evidence));
  for (const auto& note : build.evidence_notes) text += fmt::format("    {}\n", note);
  text +=
      fmt::format("  source: {}\n  needs: {}\n", describe_origin(build.source, build.other_origins),
                  describe_cost(build.resources));
  text += headed_list("options", collect(build.options, [](const auto& option) {
                        return option.first + "=" + option.second;
                      }));
  text += headed_list("patches", collect(build.patches, [](const Patch& patch) {
                        return patch.file.name + ": " + patch.because;
                      }));
  text += headed_list("built without", collect(build.without, [](const Omission& off) {
                        return off.feature + ": " + off.because;
                      }));
  text += headed_list("will not work", build.limits);
  Strings variables;
  for (const auto& variable : build.env) {
    if (!has(plan.common.env, variable))
      variables.push_back(variable.first + "=" + shell_line({variable.second}));
  }
  return text + headed_list("variables", variables) +
         headed_list("steps", collect(build.steps, [](const Step& step) {
                       return step.name + ": " + shell_line(step.run);
                     }));
}

}  // namespace

std::string plan_summary(const Plan& plan) {
  std::vector<Strings> rows;
  Resources cost;
  Strings limits;
  std::size_t omissions = 0;
  for (const Build& build : plan.builds) {
    rows.push_back({fmt::format("{} {}", build.recipe, build.version),
                    fmt::format("{}; source: {}", describe_evidence(build.evidence),
                                describe_origin(build.source))});
    cost.cpu_minutes += build.resources.cpu_minutes;
    cost.disk_gib += build.resources.disk_gib;
    cost.memory_per_job_gib = std::max(cost.memory_per_job_gib, build.resources.memory_per_job_gib);
    for (const std::string& limit : build.limits) add_once(limits, limit);
    omissions += build.without.size();
  }
  rows.push_back({"toolchain", describe_toolchain(plan.toolchain)});
  if (!plan.if_lowered.empty()) rows.push_back({"newer", plan.if_lowered});
  if (cost.cpu_minutes > 0) rows.push_back({"to build", describe_cost(cost)});
  rows.push_back(
      {"to run", fmt::format("driver {} and glibc {}, or newer", plan.toolchain.oldest_driver,
                             plan.toolchain.oldest_glibc)});
  constexpr std::size_t most_limits = 5;
  if (limits.size() > most_limits) {
    limits[most_limits - 1] = fmt::format("and {} more", limits.size() - most_limits + 1);
    limits.resize(most_limits);
  }
  for (const auto& limit : limits)
    rows.push_back({&limit == limits.data() ? "will not work" : "", limit});
  return fmt::format("Plan for {}:\n{}-v adds the reasons, {}the patches and the steps.\n",
                     arch_names(plan.targets), redact(fitted_table(rows, "  ")),
                     omissions > 0 ? "the features left out, " : "");
}

std::string plan_in_full(const Plan& plan, const std::vector<Rejection>& rejected) {
  const Toolchain& toolchain = plan.toolchain;
  Strings reasons = plan.reasons;
  reasons.push_back("toolkit origin: " +
                    (toolchain.installed_toolkit
                         ? "installed at " + toolchain.installed_toolkit->string()
                         : describe_origin(toolchain.toolkit, toolchain.other_toolkit_origins)));
  std::string text = headed_list("Plan for " + arch_names(plan.targets), reasons, "");
  for (const Build& build : plan.builds) text += build_in_full(build, plan);
  return rejected.empty() ? text : text + "\nRejected:\n" + rejection_table(rejected, "  ");
}

std::string rejection_table(const std::vector<Rejection>& rejected, const std::string& indent) {
  std::vector<Strings> rows;
  for (const auto& [candidate, reason] : rejected) {
    const auto same = std::ranges::find(rows, reason, [](const Strings& row) { return row[1]; });
    if (same == rows.end()) {
      rows.push_back({candidate, reason});
      continue;
    }
    // "cuda 12.9, 12.6"
    const std::string kind = candidate.substr(0, candidate.find(' ') + 1);
    same->front() += ", " + candidate.substr(same->front().starts_with(kind) ? kind.size() : 0);
  }
  return table(rows, indent);
}

}  // namespace oldgpu
