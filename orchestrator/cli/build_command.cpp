#include <spdlog/spdlog.h>

#include "cli/commands.hpp"
#include "cli/delivery_report.hpp"
#include "cli/job_report.hpp"
#include "cli/order_flags.hpp"
#include "cli/ready_made.hpp"
#include "pipeline/building.hpp"
#include "pipeline/cluster.hpp"

namespace oldgpu {
namespace {

struct BuildCommand {
  OrderFlags what;
  std::string container;
  bool no_cache = false;
  bool twice = false;
  std::string until;
  bool slurm = false;
  bool no_wait = false;
  ClusterSettings cluster;

  void declare(const Flags& flags);
  int run(const Globals& globals);
  int run_on_slurm(const Order& whole, const Globals& globals);
};

void BuildCommand::declare(const Flags& flags) {
  what.declare_making(flags);
  flags.optional_text(
      "--container", container, "auto",
      "Compile in a container; --container=ENGINE picks podman, docker or apptainer");
  flags.toggle("--no-cache", no_cache, "Compile everything afresh");
  flags.toggle("--check-reproducible", twice, "Build twice afresh, and name the files that differ");
  flags.text("--until", until, "STEP", "Stop after this step of the last recipe");

  const Flags batch = flags.group(
      "Slurm", "--slurm", slurm,
      "Download here, then build in one job for each target and each --python 3.10,3.11");
  batch.text("--partition", cluster.partition, "NAME", "Where the builds run");
  batch.text("--account", cluster.account, "NAME", "Who pays");
  batch.text("--gpu-partition", cluster.gpu_partition, "NAME",
             "Where the probe runs (default: the first with a GPU)");
  batch.text("--gres", cluster.gres, "GRES", "The probe's GPU (default: gpu:1)");
  batch.list("--sbatch", cluster.sbatch, "FLAG", "Pass a flag on, as in --sbatch=--qos=long");
  batch.toggle("--together", cluster.together, "Build one artifact for all the targets");
  batch.toggle("--no-probe", cluster.no_probe, "Submit no job for a GPU");
  batch.toggle("--no-wait", no_wait, "Return once the jobs are queued");
}

int BuildCommand::run_on_slurm(const Order& whole, const Globals& globals) {
  if (!until.empty()) throw Error(Fault::Input, "--slurm excludes --until");
  cluster.twice = twice;
  const std::vector<Order> orders = split_order(whole, what.target.pythons(), cluster);
  std::vector<Plan> plans;
  for (const Order& order : orders) {
    const Resolution resolution = resolve(order);
    if (!resolution.plan) return refuse(resolution, globals);
    plans.push_back(*resolution.plan);
  }
  std::vector<QueuedJob> jobs = submit(orders, plans, cluster);
  watch(jobs, !no_wait);
  return report(jobs, globals.json);
}

int BuildCommand::run(const Globals& globals) {
  const Context context = globals.context();
  what.target.takes_several_pythons = slurm && what.lock.empty();
  Order order = what.read(context, globals);
  order.settings.fresh = no_cache || twice;
  order.settings.container = container;
  if (const std::string notice = ready_made_notice(order); !notice.empty())
    spdlog::info("{}\n", notice);
  if (slurm) return run_on_slurm(order, globals);

  const Resolution resolution = resolve(order);
  if (!resolution.plan) return refuse(resolution, globals);
  const Plan& plan = *resolution.plan;
  if (until.empty()) {
    report(build_and_deliver(order, plan, twice), globals.json);
  } else if (const fs::path folder = build_until(order, plan, until); globals.json) {
    fmt::print("{}", dump({{"schema", 1}, {"stopped_after", until}, {"folder", folder}}));
  } else {
    fmt::print("Stopped after the {} step of {} {}, in {}\n", until, plan.builds.back().recipe,
               plan.builds.back().version, folder.string());
  }
  return Yes;
}

}  // namespace

void add_build(Parser& parser) {
  parser.add<BuildCommand>(
      {"build", "Build for a GPU, and prove the result", "build demo --sm 35"});
}

}  // namespace oldgpu
