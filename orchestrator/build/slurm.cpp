#include "build/slurm.hpp"

#include <unistd.h>

#include "base/lists.hpp"
#include "base/regex.hpp"
#include "sys/process.hpp"

namespace oldgpu::slurm {
namespace {

/// Users set these variables to change what the listings show.
Command client(const Strings& argv) {
  if (!find_program(argv.front())) {
    throw Error(Fault::Environment, "--slurm needs {} on the PATH", argv.front())
        .with_hint("run this on the cluster's login node");
  }
  Environment env = current_environment();
  std::erase_if(env, [](const auto& variable) {
    return variable.first.starts_with("SINFO_") || variable.first.starts_with("SQUEUE_");
  });
  return {.argv = argv, .env = env};
}

/// From [DAYS-][HOURS:]MINUTES:SECONDS. Anything else means no limit.
std::optional<long> minutes_in(const std::string& time) {
  static const Regex clock(R"(^(?:(\d{1,6})-)?(?:(\d\d?):)?(\d\d?):\d\d$)");
  const auto match = clock.find(time);
  if (!match) return std::nullopt;
  const auto part = [&](std::size_t group) { return std::stol("0" + (*match)[group]); };
  return (part(1) * 24 + part(2)) * 60 + part(3);
}

}  // namespace

std::vector<Nodes> parse_nodes(std::string_view listing) {
  static const Regex row(R"(^(\S+?)(\*?) up (\d{1,6})\+? (\d{1,12})\+? (\S+) (.*)$)");
  static const Regex gpu(R"((?:^|,)gpu\b)");
  return collect(row.find_all(listing), [](const Match& match) {
    return Nodes{.partition = match[1],
                 .is_default = !match[2].empty(),
                 .cores = std::stoi(match[3]),
                 .memory_mib = std::stoull(match[4]),
                 .most_minutes = minutes_in(match[5]),
                 .has_gpu = gpu.matches(match[6])};
  });
}

std::vector<Nodes> nodes() {
  return parse_nodes(
      run_or_throw(client({"sinfo", "--noheader", "--exact", "--format=%P %a %c %m %l %G"}),
                   Fault::Environment, "sinfo cannot list the cluster's partitions"));
}

fs::path output_file(const fs::path& folder, const std::string& id) {
  return folder / fmt::format("slurm-{}.out", id);
}

fs::path log_file(const fs::path& folder, const std::string& id) {
  return folder / fmt::format("slurm-{}.log", id);
}

std::string submit(const Job& job) {
  // Slurm reads % in a log's name as a pattern, and has no way to spell a backslash there.
  if (contains(job.folder.string(), "\\"))
    throw Error(Fault::Input, "Slurm cannot log to {}, whose path has a backslash",
                job.folder.string());
  const TempDir scratch;
  write_file(scratch / "job.sh", job.script);
  const auto pattern = [&](const fs::path& file) {
    return replace_all(job.folder.string(), "%", "%%") / file;
  };
  Strings argv{"sbatch"};
  append(argv, job.flags);
  append(argv, {"--parsable", "--job-name=" + job.name, "--chdir=" + job.folder.string(),
                "--open-mode=append", "--output=" + pattern(output_file("", "%j")).string(),
                "--error=" + pattern(log_file("", "%j")).string(), scratch / "job.sh"});
  const std::string answer =
      run_or_throw(client(argv), Fault::Environment, "sbatch refuses the job");
  if (const auto id = Regex(R"(^(\d+)(?:;|$))").find(answer)) return (*id)[1];
  throw Error(Fault::Environment, "sbatch names no job").with_notes(split(answer, "\n"));
}

std::optional<std::string> find(const std::string& name) {
  const Strings ids =
      split(run_or_throw(client({"squeue", "--noheader", "--all", "--format=%i", "--name=" + name,
                                 "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED",
                                 fmt::format("--user={}", getuid())}),
                         Fault::Environment, "squeue cannot list your jobs"),
            "\n ");
  return ids.empty() ? std::nullopt : std::optional(ids.front());
}

bool Status::has_ended() const {
  return has(Strings{"BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL",
                     "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT", "UNKNOWN"},
             state);
}

std::optional<Status> status(const std::string& id) {
  std::string answer;
  run(client({"scontrol", "--oneliner", "show", "job", id}),
      {.on_line = [&](std::string_view line) { answer += line; }});
  if (contains(answer, "Invalid job id")) return Status{.state = "UNKNOWN"};
  static const Regex fields(R"( JobState=(\w+) Reason=(\S+).*? ExitCode=(\d{1,3}):)");
  const auto match = fields.find(answer);
  if (!match) return std::nullopt;
  const bool waits = (*match)[1] == "PENDING" && (*match)[2] != "None";
  return Status{(*match)[1], waits ? (*match)[2] : "", std::stoi((*match)[3])};
}

}  // namespace oldgpu::slurm
