#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/job_watch.hpp"
#include "pipeline/order.hpp"

namespace oldgpu {

struct ClusterSettings {
  std::string partition;
  std::string account;
  std::string gpu_partition;
  std::string gres = "gpu:1";
  Strings sbatch;
  bool together = false;  ///< One artifact for all the targets.
  bool no_probe = false;
  bool twice = false;  ///< As for `build_and_deliver`.
};

/// One order for each target and each of `pythons`, each with an output folder of its own.
std::vector<Order> split_order(const Order& whole, const std::vector<Version>& pythons,
                               const ClusterSettings& cluster);

/// Downloads all that the plans need, and then queues their jobs, or finds them queued. `plans`
/// are those of `orders`. Whatever cannot work is an error before the first download.
std::vector<QueuedJob> submit(const std::vector<Order>& orders, const std::vector<Plan>& plans,
                              const ClusterSettings& cluster);

}  // namespace oldgpu
