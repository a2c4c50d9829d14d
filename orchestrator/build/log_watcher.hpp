#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace oldgpu {

struct Count {
  long done = 0;
  long total = 0;
};

/// Reads a build's output line by line, keeping only its progress and the lines worth showing.
class LogWatcher {
 public:
  void read(std::string_view raw_line);

  /// From the last line like ninja's "[12/340]" or make's "[ 42%]".
  std::optional<Count> count() const { return count_; }
  /// The first real error with a few lines after it, or else the end of the output.
  Strings excerpt() const;
  bool ran_out_of_memory() const { return out_of_memory_; }
  bool reached_for_network() const { return reached_for_network_; }

 private:
  std::optional<Count> count_;
  Strings first_error_;
  std::deque<std::string> tail_;
  bool pip_gave_up_ = false;
  bool out_of_memory_ = false;
  bool reached_for_network_ = false;
};

}  // namespace oldgpu
