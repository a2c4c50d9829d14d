#pragma once

#include <string>

#include "build/steps.hpp"
#include "build/time_left.hpp"

namespace oldgpu {

/// Shows a task's progress on standard error: a bar on a terminal, an occasional line elsewhere.
class ProgressDisplay {
 public:
  void operator()(const Progress& progress);

 private:
  /// "[####------] 412/2303, 12 min so far, about 55 min left", without the bar if `width` is 0.
  std::string describe(const Progress& progress, int width) const;

  TimeLeft time_left_;
  double last_line_at_ = 0;
  bool started_ = false;
};

}  // namespace oldgpu
