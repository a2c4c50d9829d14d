#include "cli/job_report.hpp"

#include "base/lists.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "plan/json.hpp"
#include "sys/file_bytes.hpp"

namespace oldgpu {
namespace {

/// A job that never started has no log.
Strings last_lines(const fs::path& file, std::size_t count) {
  if (!fs::exists(file)) return {};
  const Strings lines = split(tail_of(file, 1 << 16), "\n");
  return {lines.end() - static_cast<long>(std::min(count, lines.size())), lines.end()};
}

void print_failure(const QueuedJob& job) {
  const fs::path log = slurm::log_file(job.folder, job.id);
  Error error = Error(Fault::Environment, "{} ended as {}", job.title(), job.status.state)
                    .with_notes(last_lines(slurm::output_file(job.folder, job.id), 8))
                    .with_notes(last_lines(log, 16));
  if (fs::exists(log)) error.log = log;
  if (job.is_probe) {
    error.hint = "the build is finished; --gpu-partition and --gres choose the probe's GPU";
  } else if (job.status.state != "FAILED") {
    error.hint = "the same command goes on where the job stopped";
  }
  print_error(error);
}

}  // namespace

int report(const std::vector<QueuedJob>& jobs, bool as_json) {
  ExitCode code = Yes;
  for (auto job = jobs.begin(); job != jobs.end(); ++job) {
    // A probe comes right after its build, and says nothing of its own unless that succeeded.
    if (job->is_probe && !std::prev(job)->status.succeeded()) continue;
    // The probe's job says it all again, with what ran on the GPU.
    const auto next = std::next(job);
    if (next != jobs.end() && next->is_probe && next->status.succeeded()) continue;
    if (job->status.succeeded() && !as_json) {
      for (const auto& line : last_lines(slurm::output_file(job->folder, job->id), 200))
        fmt::print("{}\n", line);
    } else if (job->status.has_ended() && !job->status.succeeded()) {
      print_failure(*job);
      const bool is_no =
          job->status.state == "FAILED" && (job->is_probe || job->status.exit_code == No);
      code = std::max(code, is_no ? No : Failed);
    } else if (!as_json) {
      fmt::print("Queued {}; its log will be {}\n", job->title(),
                 slurm::log_file(job->folder, job->id).string());
    }
  }
  const auto job_json = [](const QueuedJob& job) {
    return Json{{"id", job.id},      {"kind", job.kind()},
                {"name", job.label}, {"state", job.status.state},
                {"out", job.folder}, {"log", slurm::log_file(job.folder, job.id)}};
  };
  if (as_json) fmt::print("{}", dump({{"schema", 1}, {"jobs", collect(jobs, job_json)}}));
  return code;
}

}  // namespace oldgpu
