#pragma once

#include <deque>
#include <string>

#include "build/log_watcher.hpp"

namespace oldgpu {

/// Estimates how long one task has left, from its pace and from what its recipe expects.
class TimeLeft {
 public:
  /// `expected_seconds` is for the whole task, or 0 if nothing is known.
  explicit TimeLeft(double expected_seconds = 0) : expected_seconds_(expected_seconds) {}

  void record(double seconds, Count count);

  /// "about 55 min", or "29 min to 4 h 05 min" while the pace is far ahead of the recipe. Empty if
  /// there is no pace to go by, or nothing left.
  std::string describe() const;

 private:
  struct Sample {
    double seconds;
    Count count;
  };

  double expected_seconds_;
  std::deque<Sample> recent_;
};

}  // namespace oldgpu
