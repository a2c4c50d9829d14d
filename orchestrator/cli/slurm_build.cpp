#include <spdlog/spdlog.h>

#include "base/lists.hpp"
#include "build/batch.hpp"
#include "cli/commands.hpp"
#include "cli/delivery.hpp"
#include "cli/job_watch.hpp"
#include "cli/origins.hpp"
#include "cli/preflight.hpp"

namespace oldgpu {
namespace {

/// A plan whose downloads are in the cache and whose lock file is in its output folder.
struct Staged {
  Plan plan;
  fs::path folder;
  fs::path lock;

  std::string label() const { return result_stem(plan, plan.builds.back()); }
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

Partitions choose_partitions(const SlurmArguments& asked) {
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

/// One for each target and Python, each with a name for its output folder.
std::map<std::string, Request> split_request(const Context& context, const Arguments& arguments) {
  const Request whole = context.request();
  if (!arguments.lock.empty()) return {{"", whole}};
  const auto alone = [](Arch arch) { return Archs{arch}; };
  const std::vector<Version> pythons = context.pythons();
  std::map<std::string, Request> requests;
  for (const Archs& targets : arguments.slurm.together ? std::vector<Archs>{whole.targets}
                                                       : collect(whole.targets, alone)) {
    Request request = whole;
    request.targets = targets;
    const std::string name = "sm" + replace_all(arch_list(targets), ",", "-");
    if (pythons.empty()) requests[name] = request;
    for (const Version& python : pythons) {
      request.python = python;
      requests[name + "-py" + python.str()] = request;
    }
  }
  return requests.size() == 1 ? std::map<std::string, Request>{{"", requests.begin()->second}}
                              : requests;
}

Staged stage(const Plan& unpinned, const fs::path& folder, const Context& context,
             const Arguments& arguments) {
  const Outbox outbox(folder);
  check_outbox(outbox, unpinned);
  warn_of_planned_builds(unpinned);
  const Builder builder(unpinned, context,
                        {.offline = arguments.offline, .container = arguments.container});
  builder.fetch_all();
  builder.fetch_wheels(TempDir(builder.store().cache().scratch()).path());
  return {builder.plan(), fs::canonical(folder), fs::canonical(write_lock(outbox, builder.plan()))};
}

/// What a compute node runs. The lock file stands for all that was decided here.
Strings node_command(const Staged& staged, const Arguments& arguments, int jobs) {
  Strings argv{own_executable(), "build", "--offline",         "--lock", staged.lock, "--out",
               staged.folder,    "-j",    std::to_string(jobs)};
  const auto add_path = [&](const char* flag, const std::string& path) {
    if (!path.empty()) append(argv, {flag, fs::canonical(path)});
  };
  for (const auto& catalog : arguments.catalogs) add_path("--catalog", catalog);
  add_path("--source", arguments.source);
  add_path("--toolkit", arguments.toolkit);
  if (staged.plan.driver) append(argv, {"--driver", staged.plan.driver->str()});
  return argv;
}

/// Finds the job if the same command has queued it already, or else submits it.
QueuedJob enqueue(const Staged& staged, const std::string& script, Strings flags,
                  const std::vector<slurm::Nodes>& nodes, const SlurmArguments& asked) {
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
                        const Arguments& arguments) {
  const Allocation allocation = allocation_for(staged.plan, nodes, arguments.jobs);
  Strings command = node_command(staged, arguments, allocation.cores);
  if (!arguments.container.empty()) command.push_back("--container=" + arguments.container);
  if (arguments.no_cache) command.emplace_back("--no-cache");
  if (arguments.check_reproducible) command.emplace_back("--check-reproducible");
  const bool resumes = !arguments.no_cache && !arguments.check_reproducible;
  Strings flags = allocation.sbatch_flags();
  if (resumes) append(flags, resume_flags());
  return enqueue(staged, batch_script({command}, fs::absolute(Cache::default_home()), resumes),
                 flags, nodes, arguments.slurm);
}

/// Building again finds everything done, runs the checks for a GPU, and updates the manifests.
QueuedJob enqueue_probe(const Staged& staged, const std::string& build_id,
                        const std::vector<slurm::Nodes>& nodes, const Arguments& arguments) {
  Allocation allocation = allocation_for(staged.plan, nodes, 1);
  allocation.minutes = std::min(allocation.minutes, 60L);
  Strings flags = allocation.sbatch_flags();
  append(flags, {"--gres=" + arguments.slurm.gres, "--dependency=afterok:" + build_id,
                 "--kill-on-invalid-dep=yes"});
  const std::vector<Strings> commands{{staged.folder / staged.plan.probe_name()},
                                      node_command(staged, arguments, 1)};
  QueuedJob job =
      enqueue(staged, batch_script(commands, fs::absolute(Cache::default_home()), false), flags,
              nodes, arguments.slurm);
  job.is_probe = true;
  return job;
}

}  // namespace

int slurm_build(const Arguments& arguments) {
  const Context context(arguments);
  const auto requests = split_request(context, arguments);
  const Partitions partitions = choose_partitions(arguments.slurm);
  // Every refusal comes before the first download, and every download before the first job.
  for (const auto& [name, request] : requests) {
    const auto fits = [&](const Plan& plan) {
      allocation_for(plan, partitions.build, arguments.jobs);
      return Yes;
    };
    if (with_working_origins(context, request, true, fits) != Yes) return No;
  }
  std::vector<Staged> plans;
  for (const auto& [name, request] : requests) {
    const fs::path folder = fs::path(arguments.out) / name;
    const auto fetch = [&](const Plan& plan) {
      plans.push_back(stage(plan, folder, context, arguments));
      return Yes;
    };
    if (with_working_origins(context, request, arguments.offline, fetch) != Yes) return No;
  }

  std::vector<QueuedJob> jobs;
  for (const Staged& staged : plans) {
    jobs.push_back(enqueue_build(staged, partitions.build, arguments));
    if (!partitions.probe.empty())
      jobs.push_back(enqueue_probe(staged, jobs.back().id, partitions.probe, arguments));
  }
  spdlog::info("the jobs go on without this command, and running it again finds them");
  watch(jobs, !arguments.slurm.no_wait);
  return report(jobs, arguments.json);
}

}  // namespace oldgpu
