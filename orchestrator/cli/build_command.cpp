#include <spdlog/spdlog.h>

#include "base/lists.hpp"
#include "binary/binary.hpp"
#include "cli/builder.hpp"
#include "cli/commands.hpp"
#include "cli/delivery.hpp"
#include "cli/origins.hpp"
#include "cli/output.hpp"
#include "cli/preflight.hpp"
#include "cli/progress.hpp"
#include "doctor/situation.hpp"
#include "package/compare.hpp"

namespace oldgpu {
namespace {

/// Runs the probe if this machine has a GPU that the plan targets, and says whether it did.
bool run_probe(const Product& probe, const Plan& plan, const Context& context) {
  const auto is_target = [&](const Gpu& gpu) { return has(plan.targets, gpu.sm.front()); };
  if (std::ranges::none_of(context.graphics().usable, is_target)) return false;
  const std::string output = run_or_throw(
      {.argv = {probe.file}, .time_limit = std::chrono::minutes(2)}, Fault::Environment,
      "the probe fails on this machine's GPU, so a build with this toolchain would too");
  for (const auto& line : split(output, "\n")) spdlog::info("probe: {}", line);
  return true;
}

Builder::Settings settings_of(const Arguments& arguments) {
  return {arguments.offline, arguments.jobs, arguments.no_cache || arguments.check_reproducible,
          arguments.container};
}

int stop_early(Builder& builder, const Arguments& arguments) {
  const Build& build = builder.plan().builds.back();
  Workspace workspace = builder.workspace(build);
  run_steps(build, workspace, ProgressDisplay(), arguments.until);
  if (arguments.json) {
    fmt::print(
        "{}",
        dump({{"schema", 1}, {"stopped_after", arguments.until}, {"folder", workspace.folder()}}));
  } else {
    fmt::print("Stopped after the {} step of {} {}, in {}\n", arguments.until, build.recipe,
               build.version, workspace.folder().string());
  }
  return Yes;
}

/// Builds everything again from nothing, and throws unless each artifact comes out the same.
void check_reproducible(const Builder& first, const std::vector<Proved>& results,
                        const Context& context, const Arguments& arguments) {
  const TempDir kept(first.store().cache().scratch());
  for (const Proved& result : results)
    copy_tree(result.product.file, kept / result.product.file.filename());
  Builder second(first.plan(), context, settings_of(arguments));
  Strings differences;
  for (const Build& build : second.plan().builds) {
    const Product& product = second.product(build);
    append(differences, differing_files(kept / product.file.filename(), product.file));
  }
  if (!differences.empty())
    throw ProofFailure(
        Error(Fault::Environment, "the build is not reproducible; these files differ")
            .with_notes(differences));
  spdlog::info("reproducible: two builds with no compiler cache gave the same bytes");
}

/// Adds to a failed step's error what doctor makes of the end of its log.
void explain_failure(Error& error, const Context& context) {
  if (error.log.empty()) return;
  const FileBytes log(error.log);
  const std::uint64_t size = std::min<std::uint64_t>(log.size(), 8 << 20);
  const Knowledge knowledge = Knowledge::load(context.folders());
  for (const Observation& seen :
       read_paste(log.read(log.size() - size, size), knowledge, context.gpu_names()).observations) {
    error.notes.push_back(fmt::format("cause: {} ({})", seen.finding.message, seen.finding.code));
    if (error.hint.empty() && !seen.fixes.empty()) error.hint = seen.fixes.front().message;
  }
  if (error.hint.empty())
    error.hint = "`oldgpu shell` with the same arguments opens this build's environment";
}

int build_plan(const Plan& unpinned, const Context& context, const Arguments& arguments) {
  const Strings steps = collect(unpinned.builds.back().steps, &Step::name);
  if (!arguments.until.empty() && !has(steps, arguments.until)) {
    throw Error(Fault::Input, "{} has no step '{}'", unpinned.builds.back().recipe, arguments.until)
        .with_hint(suggest(arguments.until, steps));
  }
  const Outbox outbox(arguments.out);
  check_outbox(outbox, unpinned);
  warn_of_planned_builds(unpinned);

  Builder builder(unpinned, context, settings_of(arguments));
  if (!arguments.until.empty()) return stop_early(builder, arguments);
  const Plan& plan = builder.plan();
  const Product probe = builder.probe();
  const bool on_gpu = run_probe(probe, plan, context);
  const auto results =
      collect(plan.builds, [&](const Build& build) { return builder.prove(build, on_gpu); });
  run_probe(probe, plan, context);
  if (arguments.check_reproducible) check_reproducible(builder, results, context, arguments);
  deliver(outbox, plan, results, probe, arguments.json);
  return Yes;
}

}  // namespace

int build_command(const Arguments& arguments) {
  if (arguments.slurm.wanted) return slurm_build(arguments);
  const Context context(arguments);
  try {
    return with_working_origins(
        context, context.request(), arguments.offline,
        [&](const Plan& plan) { return build_plan(plan, context, arguments); });
  } catch (const ProofFailure& failure) {
    print_error(failure);
    if (arguments.json)
      fmt::print("{}",
                 dump({{"schema", 1}, {"error", failure.what()}, {"problems", failure.notes}}));
    return No;
  } catch (Error& error) {
    explain_failure(error, context);
    throw;
  }
}

}  // namespace oldgpu
