#include "build/batch.hpp"

#include <cmath>

#include "base/lists.hpp"

namespace oldgpu {
namespace {

/// For oldgpu itself, and for installing the toolchain and the wheels that the checks need.
constexpr std::uint64_t spare_mib = 1024;
constexpr long spare_minutes = 30;

constexpr std::string_view requeue_trap =
    R"(# Just before the time limit, stop and queue again: the cache keeps the work.
again() {
  kill "$child"
  wait "$child"
  if [ "${SLURM_RESTART_COUNT:-0}" -ge 50 ]; then
    echo "error: the job has met its time limit 50 times" >&2
  elif scontrol requeue "$SLURM_JOB_ID"; then
    echo "the time limit is near; the job will go on when it next runs" >&2
    sleep 60 # Slurm ends it now.
  fi
  exit 3
}
trap again USR1
)";

}  // namespace

Strings Allocation::sbatch_flags() const {
  return {"--nodes=1", "--ntasks=1", fmt::format("--cpus-per-task={}", cores),
          fmt::format("--mem={}M", memory_mib), fmt::format("--time={}", minutes)};
}

Allocation allocation_for(const Plan& plan, const std::vector<slurm::Nodes>& nodes, int cores) {
  double cpu_minutes = 0;
  std::uint64_t mib_each = 1;
  for (const Build& build : plan.builds) {
    cpu_minutes += build.resources.cpu_minutes;
    mib_each =
        std::max(mib_each, static_cast<std::uint64_t>(build.resources.memory_per_job_gib * 1024));
  }
  const auto room = [&](const slurm::Nodes& kind) {
    const std::uint64_t usable = kind.memory_mib - std::min(kind.memory_mib, spare_mib);
    return static_cast<int>(std::min<std::uint64_t>(usable / mib_each, kind.cores));
  };
  const slurm::Nodes& best = *std::ranges::max_element(nodes, {}, room);
  // A cluster that does not count memory gives each node 1 MiB.
  const bool counts_memory = best.memory_mib > 1;
  if (counts_memory && room(best) == 0) {
    throw Error(Fault::Environment, "the build needs {} of memory, and partition {} has {}",
                human_size((mib_each + spare_mib) << 20), best.partition,
                human_size(best.memory_mib << 20))
        .with_hint("choose another with --partition");
  }
  if (cores == 0) {
    // Beyond these, a job waits longer in the queue than it saves.
    const int wanted = static_cast<int>(std::clamp(cpu_minutes / 10, 1.0, 16.0));
    cores = std::min(wanted, counts_memory ? room(best) : best.cores);
  }
  // Twice the recipe's time, since clusters with old GPUs have old CPUs.
  const long minutes = std::lround(2 * cpu_minutes / cores) + spare_minutes;
  return {cores, counts_memory ? std::min(cores * mib_each + spare_mib, best.memory_mib) : 0,
          std::min(minutes, best.most_minutes.value_or(minutes))};
}

std::string batch_script(const std::vector<Strings>& commands, const fs::path& home, bool resumes) {
  std::string script = fmt::format("#!/bin/sh\nexport OLDGPU_HOME={}\n{}", shell_line({home}),
                                   resumes ? requeue_trap : "");
  // In the background, since a shell runs no trap while a command is in the foreground.
  for (const Strings& command : commands)
    script += shell_line(command) + " &\nchild=$!\nwait \"$child\" || exit\n";
  return script;
}

Strings resume_flags() { return {"--requeue", "--signal=B:USR1@60"}; }

}  // namespace oldgpu
