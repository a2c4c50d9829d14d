#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "sys/files.hpp"

/// Drives Slurm's own commands. Each function throws an environment error if they fail.
namespace oldgpu::slurm {

/// One kind of node in a partition.
struct Nodes {
  std::string partition;
  bool is_default = false;
  int cores = 1;
  std::uint64_t memory_mib = 0;
  std::optional<long> most_minutes;
  bool has_gpu = false;
};

/// The nodes of every partition that is up.
std::vector<Nodes> nodes();
/// Reads what `nodes` asks sinfo for.
std::vector<Nodes> parse_nodes(std::string_view listing);

struct Job {
  std::string name;
  fs::path folder;  ///< Its working folder, which gets its logs.
  Strings flags;    ///< For sbatch.
  std::string script;
};

/// Returns the job's id.
std::string submit(const Job& job);
/// The id of this user's job of that name, if it is waiting or running.
std::optional<std::string> find(const std::string& name);

/// A job's standard output and standard error.
fs::path output_file(const fs::path& folder, const std::string& id);
fs::path log_file(const fs::path& folder, const std::string& id);

struct Status {
  std::string state;   ///< As Slurm spells it, or UNKNOWN once it has forgotten the job.
  std::string reason;  ///< Why it waits; may be empty.
  int exit_code = 0;

  bool has_ended() const;
  bool succeeded() const { return state == "COMPLETED"; }
  bool operator==(const Status&) const = default;
};

/// Nothing while the controller does not answer.
std::optional<Status> status(const std::string& id);

}  // namespace oldgpu::slurm
