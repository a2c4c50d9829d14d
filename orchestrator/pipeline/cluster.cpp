#include "pipeline/cluster.hpp"

#include <spdlog/spdlog.h>

#include <ranges>

#include "base/lists.hpp"
#include "build/batch.hpp"
#include "pipeline/bundling.hpp"
#include "pipeline/delivery.hpp"
#include "pipeline/origins.hpp"
#include "pipeline/preflight.hpp"
#include "store/wheels.hpp"

namespace oldgpu {
namespace {

/// A plan whose downloads are in the cache and whose lock file is in its output folder.
struct Staged {
  Plan plan;
  fs::path folder;
  fs::path lock;
  const Order* order;

  std::string label() const { return plan_stem(plan); }
};

struct Partitions {
  std::vector<slurm::Nodes> build;
  std::vector<slurm::Nodes> probe;  ///< Empty if no probe is to run.
};

/// The nodes of the partitions in `names`, or of the default one.
std::vector<slurm::Nodes> nodes_of(const std::string& names, std::vector<slurm::Nodes> nodes) {
  Strings known;
  for (const slurm::Nodes& kind : nodes) add_once(known, kind.partition);
  const Strings wanted = split(names, ",");
  for (const auto& name : wanted) {
    if (!has(known, name))
      throw Error(Fault::Input, "Slurm has no partition '{}' that is up", name)
          .with_hint(suggest(name, known));
  }
  std::erase_if(nodes, [&](const slurm::Nodes& kind) {
    return wanted.empty() ? !kind.is_default : !has(wanted, kind.partition);
  });
  if (nodes.empty())
    throw Error(Fault::Input, "Slurm has no default partition; name one with --partition")
        .with_hint(suggest("", known));
  return nodes;
}

Partitions choose_partitions(const ClusterSettings& asked) {
  const auto all = slurm::nodes();
  Partitions chosen{nodes_of(asked.partition.empty()
                                 ? environment_value("SBATCH_PARTITION").value_or("")
                                 : asked.partition,
                             all)};
  if (asked.no_probe) return chosen;
  std::string name = asked.gpu_partition;
  for (const auto& nodes : {chosen.build, all}) {
    const slurm::Nodes* with_gpu = find_by(nodes, &slurm::Nodes::has_gpu, true);
    if (name.empty() && with_gpu != nullptr) name = with_gpu->partition;
  }
  if (name.empty()) {
    spdlog::warn("no partition has a GPU, so nothing will run on one");
  } else {
    chosen.probe = nodes_of(name, all);
  }
  return chosen;
}

Staged stage(const Plan& unpinned, const Order& order) {
  const Outbox outbox(order.settings.out);
  check_outbox(outbox, unpinned);
  warn_of_planned_builds(unpinned);
  const Builder builder(unpinned, order);
  builder.fetch_all();
  const Plan& plan = builder.plan();
  if (const auto& python = plan.toolchain.python) {
    download_wheels(builder.store(), *python, plan.toolchain.oldest_glibc, wheels_for_checks(plan),
                    TempDir(builder.store().cache().scratch()).path());
  }
  return {plan, fs::canonical(outbox.folder()), fs::canonical(write_lock(outbox, plan)), &order};
}

/// What a compute node runs. The lock file stands for all that was decided here, and the cache has
/// the source as it was.
Strings node_command(const Staged& staged, int jobs) {
  Strings argv{own_executable(), "build", "--offline",         "--lock", staged.lock, "--out",
               staged.folder,    "-j",    std::to_string(jobs)};
  const Order& order = *staged.order;
  for (const fs::path& catalog : order.context->folders().paths() | std::views::drop(1))
    append(argv, {"--catalog", fs::canonical(catalog)});
  if (!order.toolkit.empty()) append(argv, {"--toolkit", fs::canonical(order.toolkit)});
  if (staged.plan.driver) append(argv, {"--driver", staged.plan.driver->str()});
  if (!staged.plan.is_foreign) argv.emplace_back("--trust-lock");
  return argv;
}

fs::path home_of(const Staged& staged) {
  return staged.order->settings.cache().root().parent_path();
}

/// Finds the job if the same command has queued it already, or else submits it.
QueuedJob enqueue(const Staged& staged, const std::string& script, Strings flags,
                  const std::vector<slurm::Nodes>& nodes, const ClusterSettings& asked) {
  Strings partitions;
  for (const slurm::Nodes& kind : nodes) add_once(partitions, kind.partition);
  flags.push_back("--partition=" + join(partitions, ","));
  if (!asked.account.empty()) flags.push_back("--account=" + asked.account);
  append(flags, asked.sbatch);
  const slurm::Job job{entry_name("oldgpu-" + staged.label(), script + read_file(staged.lock)),
                       staged.folder, flags, script};
  const auto found = slurm::find(job.name);
  const std::string id = found ? *found : slurm::submit(job);
  spdlog::info("{} job {}: {}", found ? "found" : "submitted", id,
               found ? staged.label() : shell_line(flags));
  return {.id = id, .label = staged.label(), .folder = staged.folder};
}

QueuedJob enqueue_build(const Staged& staged, const std::vector<slurm::Nodes>& nodes,
                        const ClusterSettings& cluster) {
  const Settings& settings = staged.order->settings;
  const Allocation allocation = allocation_for(staged.plan, nodes, settings.jobs);
  Strings command = node_command(staged, allocation.cores);
  if (!settings.container.empty()) command.push_back("--container=" + settings.container);
  if (settings.fresh) command.emplace_back("--no-cache");
  if (cluster.twice) command.emplace_back("--check-reproducible");
  const bool resumes = !settings.fresh && !cluster.twice;
  Strings flags = allocation.sbatch_flags();
  if (resumes) append(flags, resume_flags());
  return enqueue(staged, batch_script({command}, home_of(staged), resumes), flags, nodes, cluster);
}

/// Building again finds everything done, runs the checks for a GPU, and updates the manifests.
QueuedJob enqueue_probe(const Staged& staged, const std::string& build_id,
                        const std::vector<slurm::Nodes>& nodes, const ClusterSettings& cluster) {
  Allocation allocation = allocation_for(staged.plan, nodes, 1);
  allocation.minutes = std::min(allocation.minutes, 60L);
  Strings flags = allocation.sbatch_flags();
  append(flags, {"--gres=" + cluster.gres, "--dependency=afterok:" + build_id,
                 "--kill-on-invalid-dep=yes"});
  const std::vector<Strings> commands{{staged.folder / staged.plan.probe_name()},
                                      node_command(staged, 1)};
  QueuedJob job =
      enqueue(staged, batch_script(commands, home_of(staged), false), flags, nodes, cluster);
  job.is_probe = true;
  return job;
}

}  // namespace

std::vector<Order> split_order(const Order& whole, const std::vector<Version>& pythons,
                               const ClusterSettings& cluster) {
  if (!whole.lock.empty()) return {whole};
  const Archs& all = whole.request.targets;
  std::map<std::string, Order> by_folder;
  for (const Archs& targets : cluster.together
                                  ? std::vector<Archs>{all}
                                  : collect(all, [](Arch arch) { return Archs{arch}; })) {
    Order order = whole;
    order.request.targets = targets;
    const std::string name = "sm" + replace_all(arch_list(targets), ",", "-");
    if (pythons.empty()) by_folder[name] = order;
    for (const Version& python : pythons) {
      order.request.python = python;
      by_folder[name + "-py" + python.str()] = order;
    }
  }
  std::vector<Order> orders;
  for (auto& [name, order] : by_folder) {
    if (by_folder.size() > 1) order.settings.out /= name;
    orders.push_back(order);
  }
  return orders;
}

std::vector<QueuedJob> submit(const std::vector<Order>& orders, const std::vector<Plan>& plans,
                              const ClusterSettings& cluster) {
  const Partitions partitions = choose_partitions(cluster);
  for (const Plan& plan : plans)
    allocation_for(plan, partitions.build, orders.front().settings.jobs);

  std::vector<Staged> ready;
  for (std::size_t i = 0; i < orders.size(); ++i)
    with_working_origins(orders[i], plans[i],
                         [&](const Plan& plan) { ready.push_back(stage(plan, orders[i])); });

  std::vector<QueuedJob> jobs;
  for (const Staged& staged : ready) {
    jobs.push_back(enqueue_build(staged, partitions.build, cluster));
    if (!partitions.probe.empty())
      jobs.push_back(enqueue_probe(staged, jobs.back().id, partitions.probe, cluster));
  }
  spdlog::info("the jobs go on without this command, and running it again finds them");
  return jobs;
}

}  // namespace oldgpu
